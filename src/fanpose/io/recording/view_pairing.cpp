#include "fanpose/io/recording/view_pairing.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/recording/camera_pairing.h"

namespace fanpose {
namespace {

using PairedSources = std::vector<std::optional<size_t>>;

std::vector<std::string> list_camera_names(std::span<const Camera> cameras) {
  std::vector<std::string> names(cameras.size());
  std::ranges::transform(cameras, names.begin(), &Camera::name);
  return names;
}

/// Abbreviates the list, since a rig may have hundreds of cameras.
std::string join_names(std::span<const std::string> names) {
  constexpr size_t kMaxCount = 12;
  return fmt::format("{}{}", fmt::join(names.first(std::min(names.size(), kMaxCount)), ", "),
                     names.size() > kMaxCount ? fmt::format(" and {} more", names.size() - kMaxCount) : "");
}

std::vector<fs::path> list_relative_paths(const fs::path& directory,
                                          std::span<const SourceLocation> locations) {
  std::vector<fs::path> paths(locations.size());
  std::ranges::transform(locations, paths.begin(), [&](const SourceLocation& location) {
    return location.path.lexically_relative(directory);
  });
  return paths;
}

/// Returns whether two paths differ only in numbers and single letters, as cam4.mp4 and cam1.mp4 do.
bool have_same_name_pattern(const fs::path& first, const fs::path& second) {
  const auto extract_pattern = [](const fs::path& path) {
    std::vector<std::string> parts = name_parts(path.string());
    for (std::string& part : parts) part = part.size() == 1 || parse_number(part) ? "#" : part;
    return parts;
  };
  return extract_pattern(first) == extract_pattern(second);
}

/// Warns of each source that no camera matches, and throws InputError if it probably is a camera's.
void check_unpaired_sources(std::span<const fs::path> paths, const PairedSources& paired,
                            std::span<const std::string> names, const Calibration& calibration,
                            Capture& capture) {
  for (size_t index = 0; index < paths.size(); ++index) {
    if (std::ranges::contains(paired, std::optional(index))) continue;
    const auto is_similar = [&](std::optional<size_t> other) {
      return other && have_same_name_pattern(paths[index], paths[*other]);
    };
    // If a camera is unpaired too, the names are probably numbered differently, and all pairs are wrong.
    if (std::ranges::any_of(paired, is_similar) || std::ranges::contains(paired, std::optional<size_t>()))
      throw InputError(capture.directory / paths[index],
                       fmt::format("has no calibration: {} has the cameras {}. Name it after one, or select "
                                   "cameras with --cameras",
                                   calibration.source.string(), join_names(names)));
    capture.warnings.push_back(
        fmt::format("{} is ignored: it matches no camera's name", paths[index].string()));
  }
}

}  // namespace

InputModality select_input_modality(const fs::path& directory, std::span<const DetectedFile> files,
                                    const Calibration& calibration) {
  const auto count_paired_cameras = [&](InputModality modality) -> ptrdiff_t {
    const std::vector<fs::path> paths =
        list_relative_paths(directory, find_source_locations(directory, files, modality));
    if (paths.empty()) return -1;
    try {
      return std::ranges::count_if(pair_cameras(list_camera_names(calibration.cameras), paths),
                                   &std::optional<size_t>::has_value);
    } catch (const InputError&) {
      return std::ssize(paths);  // pair_views() reports the ambiguity
    }
  };
  const ptrdiff_t image_count = count_paired_cameras(InputModality::kImages);
  return image_count >= 2 || image_count >= count_paired_cameras(InputModality::kKeypoints)
             ? InputModality::kImages
             : InputModality::kKeypoints;
}

Capture pair_views(const fs::path& directory, InputModality modality,
                   std::span<const SourceLocation> locations, const Calibration& calibration,
                   std::span<const std::string> requested_cameras) {
  std::vector<std::string> names = list_camera_names(calibration.cameras);
  names.append_range(calibration.unused_cameras);
  std::vector<bool> is_requested(calibration.cameras.size(), requested_cameras.empty());
  for (const std::string& name : requested_cameras)
    is_requested[find_camera_index(name, calibration.cameras)] = true;

  const std::vector<fs::path> paths = list_relative_paths(directory, locations);
  PairedSources paired;
  try {
    paired = pair_cameras(names, paths);
  } catch (const InputError& error) {
    throw InputError(directory, error.what());
  }
  Capture capture{directory, modality};
  if (requested_cameras.empty()) check_unpaired_sources(paths, paired, names, calibration, capture);

  std::vector<std::string> unpaired_names;
  for (size_t camera = 0; camera < names.size(); ++camera) {
    if (camera >= calibration.cameras.size()) {
      if (paired[camera])
        capture.warnings.push_back(fmt::format(
            "camera {} is excluded: it has no pose or is switched off in the calibration", names[camera]));
    } else if (is_requested[camera] && paired[camera]) {
      capture.views.push_back({names[camera], locations[*paired[camera]]});
    } else if (is_requested[camera]) {
      unpaired_names.push_back(names[camera]);
    }
  }
  if (unpaired_names.empty()) return capture;
  if (!requested_cameras.empty())
    throw InputError(directory, fmt::format("has no video, image directory or keypoint file for camera {}",
                                            join_names(unpaired_names)));
  capture.warnings.push_back(
      fmt::format("camera {} is excluded: no video, image directory or keypoint file in {} matches its name",
                  join_names(unpaired_names), directory.string()));
  return capture;
}

size_t find_camera_index(std::string_view name, std::span<const Camera> cameras) {
  const std::vector<std::string> names = list_camera_names(cameras);
  const auto match = std::ranges::find(names, name_parts(name), name_parts);
  if (match == names.end())
    throw InputError(fmt::format("there is no camera {}; the cameras are {}", name, join_names(names)));
  return match - names.begin();
}

}  // namespace fanpose
