#pragma once

#include "fanpose/io/recording/recording.h"

namespace fanpose {

/// What to take from a recording's directory.
struct RecordingChoice {
  std::optional<fs::path> calibration;
  std::vector<std::string> cameras;  ///< all if empty
  FrameRange frames;
  std::string take;       ///< if the directory holds several
  std::string partition;  ///< of a HumanEva take; all if empty
  std::optional<InputModality> source;
  std::string keypoint_layout;
  std::optional<double> frame_rate_hz;  ///< overrides the files' rate
};

/// Returns the `files` below `directory` whose path contains the name `take`, or all if that is empty.
std::vector<DetectedFile> select_take_files(const fs::path& directory, std::vector<DetectedFile> files,
                                            const std::string& take);

/// Finds a recording's calibration and sources, pairs and opens them. Throws InputError on any fault.
Recording open_recording(const fs::path& directory, const RecordingChoice& choice);

}  // namespace fanpose
