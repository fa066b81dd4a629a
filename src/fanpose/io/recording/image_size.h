#pragma once

#include <optional>
#include <string>

#include <opencv2/core/types.hpp>

#include "fanpose/geometry/camera.h"

namespace fanpose {

/// Makes a calibrated camera describe images of `size`, which a video's metadata turned by `quarter_turns`.
/// Returns what it had to assume, if anything. Throws InputError, naming the mismatch, where the images
/// cannot be its own.
std::optional<std::string> adopt_image_size(Camera& camera, cv::Size size, int quarter_turns,
                                            bool crops_about_centre);

/// Gives a camera without an image size one that contains its principal point at the centre and
/// `keypoint_extent_px`.
void assume_image_size(Camera& camera, const Vector2d& keypoint_extent_px);

}  // namespace fanpose
