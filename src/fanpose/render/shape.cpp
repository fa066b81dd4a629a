#include "fanpose/render/shape.h"

#include <cmath>

namespace fanpose {
namespace {

struct UnitHit {
  double distance;
  Vector3d normal;
};

/// The smaller root of a t^2 + 2 b t + c for a positive a, and in any case the one where the ray enters.
std::optional<double> entering_root(double a, double b, double c) {
  const double discriminant = b * b - a * c;
  if (discriminant <= 0 || a == 0) return std::nullopt;
  return (-b - std::sqrt(discriminant)) / a;
}

std::optional<UnitHit> hit_ball(const Vector3d& origin, const Vector3d& step) {
  const std::optional<double> distance =
      entering_root(step.squaredNorm(), origin.dot(step), origin.squaredNorm() - 1);
  if (!distance) return std::nullopt;
  return UnitHit{*distance, origin + *distance * step};
}

std::optional<UnitHit> hit_cube(const Vector3d& origin, const Vector3d& step) {
  const Eigen::Array3d middle = -origin.array() / step.array();
  int near_axis = 0;
  int far_axis = 0;
  const double near = (middle - step.array().abs().inverse()).maxCoeff(&near_axis);
  const double far = (middle + step.array().abs().inverse()).minCoeff(&far_axis);
  if (!(near <= far)) return std::nullopt;
  const int axis = near > 0 ? near_axis : far_axis;
  return UnitHit{near > 0 ? near : far, -step[axis] * Vector3d::Unit(axis)};
}

/// The tube runs from z = 0, where its radius is 1, to z = 1.
std::optional<UnitHit> hit_tube(const Vector3d& origin, const Vector3d& step, double taper) {
  const double slope = taper - 1;
  const double radius = 1 + slope * origin.z();
  const double growth = slope * step.z();
  const std::optional<double> distance = entering_root(step.head<2>().squaredNorm() - growth * growth,
                                                       origin.head<2>().dot(step.head<2>()) - radius * growth,
                                                       origin.head<2>().squaredNorm() - radius * radius);
  if (!distance) return std::nullopt;
  const Vector3d point = origin + *distance * step;
  if (point.z() < 0 || point.z() > 1) return std::nullopt;
  return UnitHit{*distance, {point.x(), point.y(), -slope * (1 + slope * point.z())}};
}

}  // namespace

Shape::Shape(Kind kind, const Vector3d& origin, const Matrix3d& axes, Colour colour)
    : kind_(kind), origin_(origin), unit_from_world_(axes.inverse()), colour_(std::move(colour)) {
  const Vector3d extent = axes.cwiseAbs().rowwise().sum();
  bounds_ = {origin - extent, origin + extent};
}

Shape Shape::ellipsoid(const Vector3d& centre, const Matrix3d& half_axes, const Colour& colour) {
  return {Kind::kBall, centre, half_axes, colour};
}

Shape Shape::box(const Vector3d& centre, const Matrix3d& half_axes, const Colour& colour, double tile_size) {
  Shape shape(Kind::kCube, centre, half_axes, colour);
  shape.tile_size_ = tile_size;
  return shape;
}

Shape Shape::tube(const Vector3d& start, const Vector3d& end, const Vector3d& across, const Vector3d& through,
                  double taper, const Colour& colour) {
  Shape shape(Kind::kTube, start, (Matrix3d() << across, through, end - start).finished(), colour);
  const Vector3d girth = std::max(1.0, taper) * (across.cwiseAbs() + through.cwiseAbs());
  shape.bounds_ = {start.cwiseMin(end) - girth, start.cwiseMax(end) + girth};
  shape.taper_ = taper;
  return shape;
}

std::optional<Hit> Shape::hit_by(const Ray& ray) const {
  const Vector3d origin = unit_from_world_ * (ray.origin - origin_);
  const Vector3d step = unit_from_world_ * ray.direction;
  std::optional<UnitHit> hit;
  if (kind_ == Kind::kBall) hit = hit_ball(origin, step);
  if (kind_ == Kind::kCube) hit = hit_cube(origin, step);
  if (kind_ == Kind::kTube) hit = hit_tube(origin, step, taper_);
  if (!hit || hit->distance <= 0) return std::nullopt;

  Colour colour = colour_;
  if (tile_size_ > 0) {
    // Offset so that no face lies exactly between two tiles.
    const double tile =
        ((ray.origin + hit->distance * ray.direction).array() / tile_size_ + 0.37).floor().sum();
    if (std::fmod(tile, 2) != 0) colour *= 0.86;
  }
  return Hit{hit->distance, (unit_from_world_.transpose() * hit->normal).normalized(), colour};
}

}  // namespace fanpose
