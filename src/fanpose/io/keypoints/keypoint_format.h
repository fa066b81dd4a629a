#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/io/keypoints/keypoint_source.h"

namespace fanpose {

/// A file format for keypoints. Each is defined by one file in io/keypoints/formats, and has a row in
/// keypoint_format.cpp.
struct KeypointFormat {
  std::string_view name;
  std::vector<std::string_view> extensions;  ///< in lower case, with the dot
  bool has_file_per_frame = false;           ///< false for one file per camera
  /// Returns whether a file that starts with these raw bytes has this format.
  bool (*matches_header)(std::string_view bytes) = nullptr;
  /// Opens one camera's files. Throws InputError on a fault that is not confined to one frame.
  std::unique_ptr<KeypointSource> (*open_source)(std::span<const fs::path> files) = nullptr;
};

std::span<const KeypointFormat> get_keypoint_formats();

/// Returns the first format that matches the extension and the start of `file`, or null.
const KeypointFormat* detect_keypoint_format(const fs::path& file);

}  // namespace fanpose
