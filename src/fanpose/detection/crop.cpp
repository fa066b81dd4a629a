#include "fanpose/detection/crop.h"

#include <array>

#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

std::array<Vector2d, 4> list_corners(const Crop& crop) {
  return {crop.to_image_pixel({0, 0}), crop.to_image_pixel({1, 0}), crop.to_image_pixel({1, 1}),
          crop.to_image_pixel({0, 1})};
}

/// The image's pixels that the crop touches.
cv::Rect find_covered_region(const Crop& crop, cv::Size image_size) {
  cv::Rect2d bounds;
  for (const Vector2d& corner : list_corners(crop))
    bounds |= cv::Rect2d(corner.x() - 2, corner.y() - 2, 5, 5);
  return cv::Rect(bounds & cv::Rect2d({}, cv::Size2d(image_size))) & cv::Rect({}, image_size);
}

}  // namespace

std::optional<Crop> compute_crop(const BodyHypothesis& body, const Camera& camera) {
  // A short step gives the local scale and direction; a long one might leave the lens model's range.
  constexpr double kStep = 0.1;
  const Vector3d up = BodyPlane(body, camera.centre()).up();
  const std::optional<Vector2d> centre = camera.project(body.centre);
  const std::optional<Vector2d> above = camera.project(body.centre + kStep * body.stature * up);
  if (!centre || !above) return std::nullopt;
  Crop crop{*centre, (*above - *centre) * (kCropMargin * kEnclosingRadius / kStep)};
  const Crop trunk{crop.centre, crop.to_top / 3};
  if (find_covered_region(trunk, {camera.width_px, camera.height_px}).empty()) return std::nullopt;
  return crop;
}

double compute_crop_change(const Crop& from, const Crop& to) {
  double max_distance = 0;
  for (size_t corner = 0; corner < 4; ++corner) {
    max_distance = std::max(max_distance, (list_corners(to)[corner] - list_corners(from)[corner]).norm());
  }
  return max_distance / from.side();
}

cv::Matx23d image_from_crop(const Crop& crop, int side_px) {
  const Vector2d origin = crop.to_image_pixel({0, 0});
  const Vector2d right = (crop.to_image_pixel({1, 0}) - origin) / side_px;
  const Vector2d down = (crop.to_image_pixel({0, 1}) - origin) / side_px;
  return {right.x(), down.x(), origin.x(), right.y(), down.y(), origin.y()};
}

cv::Mat warp_crop(const cv::Mat& image, const Crop& crop, int side_px, int border) {
  const cv::Rect region = find_covered_region(crop, image.size());
  if (region.empty()) return cv::Mat::zeros(side_px, side_px, image.type());
  cv::Mat source = image(region);
  Crop region_crop{crop.centre - Vector2d(region.x, region.y), crop.to_top};
  // Halving is the one area average that OpenCV vectorises, and bilinear sampling covers what is left.
  while (region_crop.side() > 1.7 * side_px && std::min(source.rows, source.cols) >= 2) {
    cv::Mat half;
    cv::resize(source(cv::Rect({}, source.size() / 2 * 2)), half, source.size() / 2, 0, 0, cv::INTER_AREA);
    source = half;
    region_crop = {(region_crop.centre - Vector2d(0.5, 0.5)) / 2, region_crop.to_top / 2};
  }
  cv::Mat warped;
  cv::warpAffine(source, warped, image_from_crop(region_crop, side_px), {side_px, side_px},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, border);
  return warped;
}

}  // namespace fanpose
