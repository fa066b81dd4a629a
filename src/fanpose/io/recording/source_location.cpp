#include "fanpose/io/recording/source_location.h"

#include <map>

#include "fanpose/base/text.h"

namespace fanpose {
namespace {

/// Splits a directory that holds all cameras' per-frame files by the text before each frame number.
std::vector<SourceLocation> split_by_prefix(const SourceLocation& shared) {
  constexpr std::string_view kDigits = "0123456789";
  std::map<std::string, std::vector<fs::path>> groups;
  for (const fs::path& file : shared.files) {
    const std::string name = file.filename().string();
    const std::string start = name.substr(0, name.find_last_not_of(kDigits, name.find_last_of(kDigits)) + 1);
    groups[start.substr(0, start.find_last_not_of("._- ") + 1)].push_back(file);
  }
  if (groups.size() == 1) return {shared};
  std::vector<SourceLocation> locations;
  locations.reserve(groups.size());
  for (auto& [prefix, files] : groups)
    locations.push_back({shared.path / prefix, shared.format, shared.keypoint_format, std::move(files)});
  return locations;
}

bool has_keypoint_file_per_frame(const KeypointFormat* format) {
  return format != nullptr && format->has_file_per_frame;
}

}  // namespace

SourceLocation SourceLocation::from_path(const fs::path& path) {
  if (fs::is_directory(path))
    return {path, FileFormat::kImage, nullptr, {std::from_range, list_folder(path)}};
  const DetectedFile file = detect_file_format(path);
  return {path, file.format, file.keypoint_format, {path}};
}

std::string_view SourceLocation::get_format_name() const {
  if (keypoint_format != nullptr) return keypoint_format->name;
  return format == FileFormat::kImage ? "images" : "video";
}

std::vector<SourceLocation> find_source_locations(const fs::path& directory,
                                                  std::span<const DetectedFile> files,
                                                  InputModality modality) {
  std::map<std::string, SourceLocation> by_path;
  for (const auto& [file, format, keypoint_format] : files) {
    const bool has_images =
        format == FileFormat::kVideo || (format == FileFormat::kImage && file.parent_path() != directory);
    if (!(modality == InputModality::kImages ? has_images : format == FileFormat::kKeypoints)) continue;
    const fs::path path = format == FileFormat::kImage || has_keypoint_file_per_frame(keypoint_format)
                              ? file.parent_path()
                              : file;
    by_path.try_emplace(path, SourceLocation{path, format, keypoint_format})
        .first->second.files.push_back(file);
  }
  std::vector<SourceLocation> locations;
  for (auto& [path, location] : by_path) {
    if (!to_lower(location.path.lexically_relative(directory).string()).contains("calib"))
      locations.push_back(std::move(location));
  }
  return locations.size() == 1 && has_keypoint_file_per_frame(locations[0].keypoint_format)
             ? split_by_prefix(locations[0])
             : locations;
}

}  // namespace fanpose
