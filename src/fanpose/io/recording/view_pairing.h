#pragma once

#include <span>

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/recording/capture.h"

namespace fanpose {

/// Returns kImages, unless fewer than two calibrated cameras have images and more have keypoints.
InputModality select_input_modality(const fs::path& directory, std::span<const DetectedFile> files,
                                    const Calibration& calibration);

/// Returns the unopened capture of those `locations` that match a calibrated camera. Its views have the
/// cameras' names and order. `requested_cameras` is empty for all. Throws InputError if the names are
/// ambiguous.
Capture pair_views(const fs::path& directory, InputModality modality,
                   std::span<const SourceLocation> locations, const Calibration& calibration,
                   std::span<const std::string> requested_cameras);

/// Returns the index of the camera `name`, in any spelling. Throws InputError, listing the cameras, if there
/// is none.
size_t find_camera_index(std::string_view name, std::span<const Camera> cameras);

}  // namespace fanpose
