#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/base/frame_range.h"
#include "fanpose/body/skeleton.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

using TextMap = std::map<std::string, std::string>;

/// The unit that is recorded if nobody was found and the calibration states none. No result depends on it.
inline constexpr double kAssumedMillimetresPerUnit = 1000;

/// What a directory of results was made from, and how.
struct RunRecord {
  std::string version;
  fs::path recording;
  fs::path calibration;
  FrameRange frames;
  std::vector<Camera> cameras;  ///< in millimetres
  std::vector<fs::path> footage;
  std::vector<FrameNumber> frame_offsets;  ///< for each camera, its own number of our frame 0
  std::vector<fs::path> left_out;          ///< the footage of cameras that failed the rig's check
  bool from_keypoints = false;
  std::string take;                 ///< of a HumanEva subject
  std::string fingerprint;          ///< of the inputs and settings
  double millimetres_per_unit = 1;  ///< of the calibration
  std::optional<double> fps;
  std::optional<double> estimated_fps;  ///< from the motion, if `fps` is unknown
  size_t chunk_count = 0;
  Skeleton skeleton;
  TextMap settings;
  std::map<std::string, double> seconds;
};

/// Returns the files and directories that a run read.
std::vector<fs::path> list_inputs(const RunRecord& run);

std::string format_run(const RunRecord& run);
RunRecord read_run(const fs::path& file);

}  // namespace fanpose
