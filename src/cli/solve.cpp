#include "fanpose/mrf/solve.h"

#include <csignal>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "fanpose/base/error.h"
#include "fanpose/base/stopwatch.h"
#include "fanpose/base/text.h"
#include "fanpose/mrf/uai.h"
#include "fanpose/plot/plot.h"

namespace fanpose::cli {
namespace {

struct SolveArguments {
  fs::path file;
  std::string method = "fan";
  mrf::SolveOptions options;
  bool constant_rho = false;
  bool json = false;
  bool force = false;
  std::optional<fs::path> bounds_csv;
  std::optional<fs::path> plot;
};

std::atomic<bool> interrupted = false;

void interrupt_once(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

mrf::Solution solve_file(const mrf::FactorGraph& graph, SolveArguments& arguments) {
  arguments.options.subgradient.decreasing_rho = !arguments.constant_rho;
  arguments.options.limits.interrupted = &interrupted;
  try {
    return mrf::solve(graph, arguments.method, arguments.options);
  } catch (const std::logic_error& error) {
    throw InputError(arguments.file, error.what());
  }
}

void print_solution(const mrf::Solution& solution, double load_seconds, bool as_json) {
  const bool has_labels = solution.energy < mrf::kForbidden;
  const double gap = has_labels ? solution.energy - solution.lower_bound : mrf::kForbidden;
  if (as_json) {
    using Json = nlohmann::ordered_json;  // which writes null for an infinite number
    const Json json = {{"energy", solution.energy},
                       {"lower_bound", solution.lower_bound},
                       {"gap", gap},
                       {"certified", solution.certified()},
                       {"stopped", name_of(solution.stop_reason)},
                       {"labels", has_labels ? Json(solution.labels) : Json()},
                       {"iterations", solution.iterations},
                       {"load_seconds", load_seconds},
                       {"solve_seconds", solution.seconds}};
    return fmt::print("{}\n", json.dump());
  }
  if (has_labels) {
    fmt::print("Labels        {}\nEnergy        {:.12g}\n", fmt::join(solution.labels, " "), solution.energy);
  } else {
    fmt::print("Labels        {}\n", solution.stop_reason == mrf::StopReason::kInfeasible
                                         ? "none: every labelling has a zero potential"
                                         : "none found yet");
  }
  if (solution.lower_bound < mrf::kForbidden) fmt::print("Lower bound   {:.12g}\n", solution.lower_bound);
  if (has_labels) fmt::print("Gap           {:.3g}{}\n", gap, solution.certified() ? " (certified)" : "");
  fmt::print("Time          {:.4f} s to load, {:.4f} s to solve\nStopped       {}\n", load_seconds,
             solution.seconds, name_of(solution.stop_reason));
}

constexpr std::string_view kBoundsHeader = "seconds,energy,lower_bound\n";

std::string append_digest(std::string_view svg) {
  return fmt::format("{}<!-- {} -->\n", svg, compute_digest(svg));
}

/// Returns whether `file` is a table or a plot as write_history() left it.
bool is_unedited_history(const fs::path& file) {
  if (!fs::is_regular_file(file) || fs::file_size(file) > kMaxSmallFileBytes) return false;
  const std::string text = read_bytes(file, kMaxSmallFileBytes);
  if (!text.starts_with(kBoundsHeader)) return text == append_digest(text.substr(0, text.rfind("<!--")));
  std::string expected(kBoundsHeader);
  for (const std::string_view line : split_lines(std::string_view(text).substr(kBoundsHeader.size()))) {
    std::vector<double> numbers;
    for (const std::string_view cell : split_words(line, ","))
      numbers.push_back(std::strtod(std::string(cell).c_str(), nullptr));
    numbers.resize(3);
    expected += fmt::format("{}\n", fmt::join(numbers, ","));
  }
  return text == expected;
}

void write_history(const mrf::Solution& solution, const SolveArguments& arguments) {
  std::string csv(kBoundsHeader);
  Plot plot{arguments.file.filename(), "seconds", "energy", {{"best labelling"}, {"lower bound"}}};
  // The bounds that any graph starts with lie so far out that they would flatten the rest of the plot.
  const mrf::Bounds& start = solution.history.front();
  for (const auto& [seconds, energy, lower_bound] : solution.history) {
    csv += fmt::format("{},{},{}\n", seconds, energy, lower_bound);
    if (energy != start.energy || energy == solution.energy)
      plot.series[0].points.push_back({seconds, energy});
    if (lower_bound != start.lower_bound || lower_bound == solution.lower_bound)
      plot.series[1].points.push_back({seconds, lower_bound});
  }
  if (arguments.bounds_csv) replace_file(*arguments.bounds_csv, csv);
  if (arguments.plot) replace_file(*arguments.plot, append_digest(format_svg(plot)));
}

void run_solve(SolveArguments& arguments) {
  for (const auto& [file, extension] :
       {std::pair(arguments.bounds_csv, ".csv"), std::pair(arguments.plot, ".svg")}) {
    if (file && extension_of(*file) != extension)
      throw InputError(*file, fmt::format("must end in {}, which is what is written", extension));
    if (file) check_output_file(*file, arguments.force || is_unedited_history(*file), {&arguments.file, 1});
  }
  std::signal(SIGINT, interrupt_once);
  const Stopwatch stopwatch;
  const mrf::FactorGraph graph = mrf::read_uai(arguments.file, arguments.options.threads);
  const double load_seconds = stopwatch.seconds();
  const mrf::Solution solution = solve_file(graph, arguments);
  print_solution(solution, load_seconds, arguments.json);
  if (arguments.bounds_csv || arguments.plot) write_history(solution, arguments);
}

}  // namespace

void add_solve(CLI::App& app) {
  const auto arguments = std::make_shared<SolveArguments>();
  mrf::SubgradientOptions& options = arguments->options.subgradient;
  CLI::App& command = *app.add_subcommand("solve", "Find the best labelling of a UAI model, with proof");
  command.add_option("file", arguments->file, "A .uai or .LG file, also as .xz or .gz")
      ->type_name("FILE")
      ->required();
  command
      .add_option("--method", arguments->method, "fan (default), subgradient, newton, quasi-newton or fista")
      ->type_name("NAME")
      ->transform(CLI::IsMember(std::vector<std::string>(mrf::kMethodNames.begin(), mrf::kMethodNames.end()),
                                CLI::ignore_case)
                      .description(""));
  command
      .add_option("--time-limit", arguments->options.limits.max_seconds,
                  "Then, or at Ctrl-C, print the best so far")
      ->type_name("SECONDS")
      ->check(make_range_validator(0, 1e9));
  add_threads_option(command, arguments->options.threads,
                     "Cores that read the file, and that a smoothed method uses");
  command.add_flag("--json", arguments->json, "Print JSON");
  command.add_option("--bounds", arguments->bounds_csv, "Write the bounds over time")->type_name("FILE.csv");
  command.add_option("--plot", arguments->plot, "Draw the bounds over time")->type_name("FILE.svg");
  command.add_flag("--force", arguments->force,
                   "Replace those files even if they were edited, or are not ours");
  command.add_option("--max-iterations", arguments->options.max_iterations, "Steps of any method but fan")
      ->type_name("N")
      ->check(make_range_validator(1, 1e15));
  command
      .add_option("--gap", arguments->options.gap,
                  "End a smoothed method at this share of the bound, such as 0.002")
      ->type_name("SHARE")
      ->check(make_range_validator(0, 1));
  const std::vector<CLI::Option*> subgradient_options = {
      command.add_option("--fan-size", options.fan_size, "Inner nodes of each fan (default: from the graph)")
          ->check(make_range_validator(1, 1000)),
      command
          .add_option("--tau", options.tau, "Take the steps tau / (1 + alpha t) (default: automatic steps)")
          ->check(make_range_validator(1e-100, 1e100)),
      command.add_option("--alpha", options.alpha)
          ->capture_default_str()
          ->check(make_range_validator(0, 1e6))
          ->needs("--tau"),
      command.add_option("--rho", options.rho, "Weight of the newest subgradient")
          ->capture_default_str()
          ->check(make_range_validator(1e-6, 1)),
      command.add_flag("--constant-rho", arguments->constant_rho, "Do not let rho fall with the step")};
  for (CLI::Option* option : subgradient_options) option->group("With --method subgradient");
  command.footer("Example: fanpose solve model.uai --time-limit 10 --plot bounds.svg");
  command.callback([arguments, subgradient_options] {
    for (const CLI::Option* option : subgradient_options) {
      if (option->count() > 0 && arguments->method != "subgradient")
        throw InputError(option->get_name() + " needs --method subgradient");
    }
    run_solve(*arguments);
  });
}

}  // namespace fanpose::cli
