#include "fanpose/geometry/camera.h"

#include <cmath>

#include <Eigen/Geometry>

namespace fanpose {

bool Camera::contains(const Vector2d& pixel) const {
  return pixel.x() >= -0.5 && pixel.y() >= -0.5 && pixel.x() < width_px - 0.5 && pixel.y() < height_px - 0.5;
}

Camera Camera::resized(const Vector2d& scale) const {
  Camera camera = *this;
  camera.width_px = static_cast<int>(std::lround(width_px * scale.x()));
  camera.height_px = static_cast<int>(std::lround(height_px * scale.y()));
  camera.intrinsics.topRows<2>() = scale.asDiagonal() * intrinsics.topRows<2>();
  camera.intrinsics.topRightCorner<2, 1>() += (scale - Vector2d::Ones()) / 2;
  return camera;
}

Camera Camera::turned() const {
  Matrix3d turn;
  turn << 0, -1, 0, 1, 0, 0, 0, 0, 1;
  Camera camera{name, height_px, width_px, intrinsics, lens, turn * rotation, turn * translation};
  camera.intrinsics << intrinsics(1, 1), 0, height_px - 1 - intrinsics(1, 2), 0, intrinsics(0, 0),
      intrinsics(0, 2), 0, 0, 1;
  if (!lens.fisheye) {
    camera.lens.coefficients[2] = lens.coefficients[3];
    camera.lens.coefficients[3] = -lens.coefficients[2];
  }
  return camera;
}

std::optional<Vector2d> Camera::project(const Vector3d& world_point) const {
  const Vector3d point = rotation * world_point + translation;
  if (point.z() <= 0) return std::nullopt;
  const Vector2d ideal = point.hnormalized();
  const Vector2d distorted = lens.distort(ideal);
  const bool folds_back =
      distorted.dot(ideal) < 0 || (lens.distort(1.001 * ideal) - distorted).dot(ideal) < 0;
  if (folds_back) return std::nullopt;
  return (intrinsics * distorted.homogeneous()).head<2>();
}

std::optional<Ray> Camera::ray_through(const Vector2d& pixel) const {
  const double y = (pixel.y() - intrinsics(1, 2)) / intrinsics(1, 1);
  const double x = (pixel.x() - intrinsics(0, 2) - intrinsics(0, 1) * y) / intrinsics(0, 0);
  const std::optional<Vector2d> ideal = lens.undistort({x, y});
  if (!ideal) return std::nullopt;
  return Ray{centre(), (rotation.transpose() * ideal->homogeneous()).normalized()};
}

}  // namespace fanpose
