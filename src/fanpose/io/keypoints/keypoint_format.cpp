#include "fanpose/io/keypoints/keypoint_format.h"

#include <algorithm>
#include <array>
#include <optional>

namespace fanpose {

// Each function is defined in the format's own file.
KeypointFormat describe_coco_results_format(), describe_deeplabcut_format(), describe_openpose_format();

std::span<const KeypointFormat> get_keypoint_formats() {
  static const std::array formats = {describe_openpose_format(), describe_coco_results_format(),
                                     describe_deeplabcut_format()};
  return formats;
}

const KeypointFormat* detect_keypoint_format(const fs::path& file) {
  const std::string extension = extension_of(file);
  std::optional<std::string> header;
  for (const KeypointFormat& format : get_keypoint_formats()) {
    if (!std::ranges::contains(format.extensions, extension)) continue;
    if (!header) header = read_head(file);
    if (format.matches_header(*header)) return &format;
  }
  return nullptr;
}

}  // namespace fanpose
