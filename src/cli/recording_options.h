#pragma once

#include <CLI/CLI.hpp>

#include "fanpose/io/recording/open_recording.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose::cli {

/// The options that say what to take from a recording, and with which settings. It must outlive the command.
class RecordingOptions {
 public:
  void add_to(CLI::App& command);

  /// An option that overrides the setting of its name.
  void add_setting(CLI::App& command, const std::string& key, const std::string& form,
                   const std::string& help);
  void add_path(CLI::App& command, const std::string& option, const std::string& key, const std::string& form,
                const std::string& help);
  void add_switch(CLI::App& command, const std::string& option, const std::string& key, bool value,
                  const std::string& help);

  [[nodiscard]] Settings settings() const { return Settings::load(config, overrides); }

  RecordingChoice choice;
  int threads = 0;
  std::optional<fs::path> config;
  TextMap overrides;
};

}  // namespace fanpose::cli
