#pragma once

#include <optional>

#include <opencv2/core.hpp>

#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/person_detection.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// Returns the crop that shows `body` upright and whole, or nullopt if its trunk is outside the image.
std::optional<Crop> compute_crop(const BodyHypothesis& body, const Camera& camera);

/// Returns the crop around a person who was detected in one view.
inline Crop compute_crop(const PersonDetection& detection) {
  return {detection.pelvis, kCropMargin * (detection.top - detection.pelvis)};
}

/// Returns the largest displacement of a corner, as a fraction of the side of `from`.
double compute_crop_change(const Crop& from, const Crop& to);

/// The affine map to the image from a rendering of the crop that is side_px wide. Its pixel (x, y) is the
/// crop's point (x, y) / side_px.
cv::Matx23d image_from_crop(const Crop& crop, int side_px);

/// Renders the crop, by default black outside the image, averaging over the pixels that it shrinks.
cv::Mat warp_crop(const cv::Mat& image, const Crop& crop, int side_px, int border = cv::BORDER_CONSTANT);

}  // namespace fanpose
