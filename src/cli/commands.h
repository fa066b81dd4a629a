#pragma once

#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "fanpose/base/text.h"

namespace fanpose::cli {

// Each adds its subcommand, which runs once the whole command line has been parsed.
void add_detect(CLI::App& app);
void add_merge(CLI::App& app);
void add_fetch_models(CLI::App& app);
void add_train(CLI::App& app);
void add_visualize(CLI::App& app);
void add_evaluate(CLI::App& app);
void add_inspect(CLI::App& app);
void add_export(CLI::App& app);
void add_synth(CLI::App& app);
void add_fit_layout(CLI::App& app);
void add_solve(CLI::App& app);

/// Unlike CLI::Range, it rejects NaN.
inline CLI::Validator make_range_validator(double min_value, double max_value) {
  return {[=](const std::string& text) {
            const std::optional<double> value = parse_number(text);
            return value && *value >= min_value && *value <= max_value
                       ? ""
                       : fmt::format("must be from {} to {}", min_value, max_value);
          },
          ""};
}

inline void add_threads_option(CLI::App& command, int& threads, const std::string& help = "Cores to use") {
  threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  command.add_option("--threads", threads, help + " (default: all)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
}

}  // namespace fanpose::cli

/// The entry point of the module that holds every command but solve.
extern "C" void fanpose_add_commands(CLI::App& app);
