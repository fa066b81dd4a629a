#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/base/frame_range.h"

namespace fanpose {

/// One take of one subject in the HumanEva release, I or II, on the data set's own timeline.
struct HumanEvaTake {
  fs::path subject_folder;
  std::string name;  ///< such as Walking_1
  std::vector<fs::path> footage;
  /// For each camera, the index from 0 in its footage of the data set's frame 1.
  std::map<std::string, FrameNumber> first_indices;
  double first_mocap_sample = 1;  ///< of frame 1, counted from 1
  double mocap_samples_per_frame = 2;
  /// By the names all, validate, train and test, as far as the take has them.
  std::map<std::string, FrameRange> partitions;
  std::vector<std::string> warnings;

  static constexpr double kFps = 60;

  /// Whether a folder is laid out as a subject's.
  static bool is_subject(const fs::path& folder);

  /// `name` may be empty if the subject has only one take. Throws InputError on any fault.
  static HumanEvaTake open(const fs::path& subject_folder, const std::string& name);

  /// Fractional, and counted from 1.
  [[nodiscard]] double mocap_sample(FrameNumber frame) const {
    return first_mocap_sample + static_cast<double>(frame - 1) * mocap_samples_per_frame;
  }
};

/// A camera's .ofs file: an image and a motion-capture sample that show the same moment, both counted from 1.
struct HumanEvaSync {
  double image = 1;
  double sample = 1;
  double samples_per_image = 2;
};

HumanEvaSync read_ofs(const fs::path& file);

}  // namespace fanpose
