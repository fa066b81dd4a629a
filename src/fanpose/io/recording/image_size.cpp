#include "fanpose/io/recording/image_size.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

/// Codecs pad or trim an image to a multiple of 16.
bool is_about(const Vector2d& size, const Vector2d& other) {
  return (size - other).lpNorm<Eigen::Infinity>() <= std::min(16.0, 4 + other.minCoeff() / 50);
}

bool has_shape_of(const Vector2d& size, const Vector2d& other) {
  return is_about(size * other.norm() / size.norm(), other);
}

}  // namespace

std::optional<std::string> adopt_image_size(Camera& camera, cv::Size size, int quarter_turns,
                                            bool crops_about_centre) {
  const Vector2d actual(size.width, size.height);
  const std::string mismatch = fmt::format("is {}x{}, but camera {} was calibrated at {}x{}", size.width,
                                           size.height, camera.name, camera.width_px, camera.height_px);
  std::optional<std::string> assumption;

  // Without a size, the principal point shows which way round the calibration's images were.
  if (camera.width_px == 0) {
    const Vector2d implied = 2 * camera.intrinsics.topRightCorner<2, 1>();
    const bool was_unturned =
        quarter_turns % 2 == 1 && (implied - actual.reverse()).norm() < (implied - actual).norm() / 2;
    camera.width_px = was_unturned ? size.height : size.width;
    camera.height_px = was_unturned ? size.width : size.height;
  }
  const auto calibrated = [&] { return Vector2d(camera.width_px, camera.height_px); };
  if (!has_shape_of(calibrated(), actual) && has_shape_of(calibrated().reverse(), actual)) {
    if (quarter_turns % 2 == 0)
      throw InputError(
          mismatch +
          ", so it was turned, and nothing says which way; turn it back, or calibrate on turned images");
    for (int turn = 0; turn < quarter_turns; ++turn) camera = camera.turned();
    assumption = fmt::format("is turned by its metadata, and the calibration of camera {} is turned with it",
                             camera.name);
  }

  if (is_about(calibrated(), actual)) {
    // The calibration holds as it is.
  } else if (has_shape_of(calibrated(), actual)) {
    camera = camera.resized(actual.cwiseQuotient(calibrated()));
    assumption = mismatch + "; it is taken to be resized, and not cropped";
  } else if (crops_about_centre && (actual.array() <= calibrated().array()).all()) {
    camera.intrinsics.topRightCorner<2, 1>() -= (calibrated() - actual) / 2;
  } else {
    throw InputError(
        mismatch + ", which has another shape; use footage that was not cropped, or calibrate at this size");
  }
  camera.width_px = size.width;
  camera.height_px = size.height;
  return assumption;
}

void assume_image_size(Camera& camera, const Vector2d& keypoint_extent_px) {
  if (camera.width_px > 0) return;
  const Vector2d size = (2 * camera.intrinsics.topRightCorner<2, 1>())
                            .cwiseMax(1.05 * keypoint_extent_px)
                            .cwiseMax(16)
                            .cwiseMin(1e6);
  camera.width_px = static_cast<int>(size.x());
  camera.height_px = static_cast<int>(size.y());
}

}  // namespace fanpose
