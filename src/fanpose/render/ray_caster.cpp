#include "fanpose/render/ray_caster.h"

#include <limits>

#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

constexpr int kSamplesAcrossPixel = 2;
constexpr double kShadowBrightness = 0.72;
const Vector3d kToLight = Vector3d(0.25, 0.15, 1).normalized();

cv::Vec3b shade(const Hit& hit, const Ray& ray) {
  const double light = 0.3 + 0.12 * hit.normal.x() + 0.3 * std::max(0.0, hit.normal.dot(kToLight)) +
                       0.5 * std::abs(hit.normal.dot(ray.direction));
  const Colour colour = 255 * std::pow(light, 0.7) * hit.colour;
  return cv::Vec3d(colour[2], colour[1], colour[0]);
}

/// Holds the shadow that a box casts on the floor.
Eigen::AlignedBox3d shadow_bounds(const Eigen::AlignedBox3d& box) {
  Eigen::AlignedBox3d bounds;
  for (int index = 0; index < 8; ++index) {
    const Vector3d corner = box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(index));
    bounds.extend(corner - corner.z() / kToLight.z() * kToLight);
  }
  return bounds;
}

void for_each_sample(const cv::Rect& region, auto visit) {
  for (int y = region.y; y < region.br().y; ++y) {
    for (int x = region.x; x < region.br().x; ++x) visit(x, y);
  }
}

}  // namespace

RayCaster::RayCaster(const Camera& camera, std::span<const Shape> room)
    : camera_(camera),
      colours_(kSamplesAcrossPixel * camera.height_px, kSamplesAcrossPixel * camera.width_px, cv::Vec3b()),
      distances_(colours_.size(), std::numeric_limits<float>::max()),
      corner_directions_(camera.height_px + 1, camera.width_px + 1) {
  for_each_sample({{}, corner_directions_.size()}, [&](int x, int y) {
    Eigen::Vector3f::Map(corner_directions_(y, x).val) =
        camera.ray_through({x - 0.5, y - 0.5}).value().direction.cast<float>();
  });
  paint(room, colours_, distances_);
}

Ray RayCaster::ray_at(int x, int y) const {
  const auto corner = [&](int right, int down) {
    return Eigen::Vector3f::Map(
        corner_directions_(y / kSamplesAcrossPixel + down, x / kSamplesAcrossPixel + right).val);
  };
  const float across = (static_cast<float>(x % kSamplesAcrossPixel) + 0.5F) / kSamplesAcrossPixel;
  const float below = (static_cast<float>(y % kSamplesAcrossPixel) + 0.5F) / kSamplesAcrossPixel;
  const Eigen::Vector3f direction =
      corner(0, 0) + across * (corner(1, 0) - corner(0, 0)) + below * (corner(0, 1) - corner(0, 0));
  return {camera_.centre(), direction.cast<double>().normalized()};
}

cv::Rect RayCaster::samples_covering(const Eigen::AlignedBox3d& box) const {
  const cv::Rect all({}, colours_.size());
  cv::Rect2d bounds;
  for (int index = 0; index < 8; ++index) {
    const std::optional<Vector2d> pixel =
        camera_.project(box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(index)));
    if (!pixel) return all;
    bounds |= cv::Rect2d(kSamplesAcrossPixel * pixel->x(), kSamplesAcrossPixel * pixel->y(), 1, 1);
  }
  const double margin = 3 + 0.05 * std::max(bounds.width, bounds.height);  // the lens bends the box's edges
  return cv::Rect((bounds - cv::Point2d(margin, margin) + cv::Size2d(2 * margin, 2 * margin)) &
                  cv::Rect2d(all)) &
         all;
}

void RayCaster::paint(std::span<const Shape> shapes, cv::Mat3b& colours, cv::Mat1f& distances) const {
  for (const Shape& shape : shapes) {
    for_each_sample(samples_covering(shape.bounds()), [&](int x, int y) {
      const Ray ray = ray_at(x, y);
      const std::optional<Hit> hit = shape.hit_by(ray);
      if (!hit || hit->distance >= distances(y, x)) return;
      distances(y, x) = static_cast<float>(hit->distance);
      colours(y, x) = shade(*hit, ray);
    });
  }
}

cv::Mat RayCaster::render(std::span<const Shape> figure, bool grey) const {
  cv::Mat3b colours = colours_.clone();
  for (const Shape& shape : figure) {
    for_each_sample(samples_covering(shadow_bounds(shape.bounds())), [&](int x, int y) {
      const Ray ray = ray_at(x, y);
      if (shape.hit_by({ray.origin + distances_(y, x) * ray.direction, kToLight}))
        colours(y, x) = kShadowBrightness * colours_(y, x);
    });
  }
  cv::Mat1f distances = distances_.clone();
  paint(figure, colours, distances);

  cv::Mat image;
  cv::resize(colours, image, {camera_.width_px, camera_.height_px}, 0, 0, cv::INTER_AREA);
  cv::GaussianBlur(image, image, {3, 3}, 0.5);
  if (grey) cv::cvtColor(image, image, cv::COLOR_BGR2GRAY);
  return image;
}

}  // namespace fanpose
