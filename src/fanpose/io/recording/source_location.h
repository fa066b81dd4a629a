#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "fanpose/io/recording/file_format.h"

namespace fanpose {

enum class InputModality : uint8_t { kImages, kKeypoints };

/// The files that may be one camera's frames.
struct SourceLocation {
  /// A file or a directory. If several cameras share a directory, it is followed by the prefix of this
  /// camera's file names.
  fs::path path;
  FileFormat format = FileFormat::kUnknown;  ///< of the files
  const KeypointFormat* keypoint_format = nullptr;
  std::vector<fs::path> files;

  /// `path` is a directory of images, a video or a keypoint file.
  static SourceLocation from_path(const fs::path& path);

  [[nodiscard]] std::string_view get_format_name() const;
};

/// Groups the `files` of `modality` in a recording's `directory` by camera. Paths with "calib" in them are
/// skipped.
std::vector<SourceLocation> find_source_locations(const fs::path& directory,
                                                  std::span<const DetectedFile> files,
                                                  InputModality modality);

}  // namespace fanpose
