#pragma once

#include <algorithm>
#include <array>

#include "fanpose/io/keypoints/keypoint_format.h"

namespace fanpose {

enum class FileFormat : uint8_t {
  kUnknown,
  kVideo,
  kImage,
  kKeypoints,
  kCal,
  kToml,
  kOpenCv,
  kJsonRig,
  kQualisys,
  kVicon,
  kColmap,
  kTrc,
  kC3d,
  kPosesCsv
};

inline bool is_calibration_format(FileFormat format) {
  using enum FileFormat;
  return std::ranges::contains(std::array{kCal, kToml, kOpenCv, kJsonRig, kQualisys, kVicon, kColmap},
                               format);
}

struct DetectedFile {
  fs::path path;
  FileFormat format = FileFormat::kUnknown;
  const KeypointFormat* keypoint_format = nullptr;  ///< if `format` is kKeypoints
};

/// Detects the format by the file's name and, where formats share an extension, by its first bytes.
DetectedFile detect_file_format(const fs::path& file);

}  // namespace fanpose
