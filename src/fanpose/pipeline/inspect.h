#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fanpose/calibration/rig_validation.h"
#include "fanpose/io/recording/open_recording.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose {

/// What a recording or a file holds.
struct Inspection {
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<Camera> cameras;
  /// For each camera of a recording: its footage's path within the folder, and what that holds.
  std::vector<std::pair<std::string, std::string>> footage;
  std::optional<RigReport> rig;
  std::vector<std::string> warnings;
  bool lacks_calibration = false;  ///< the facts then list the views that were found
};

/// Throws InputError on whatever would keep detect or evaluate from reading it.
Inspection inspect(const fs::path& path, const RecordingChoice& choice, const Settings& settings);

}  // namespace fanpose
