#pragma once

#include <optional>
#include <string>

#include "fanpose/geometry/lens.h"
#include "fanpose/geometry/ray.h"

namespace fanpose {

/// In OpenCV's convention: x right, y down, z forward, and pixel (0, 0) at the centre of the top left one.
struct Camera {
  std::string name;
  int width_px = 0;  ///< 0 while unknown
  int height_px = 0;
  Matrix3d intrinsics = Matrix3d::Identity();
  Lens lens;
  /// camera point = rotation * world point + translation
  Matrix3d rotation = Matrix3d::Identity();
  Vector3d translation = Vector3d::Zero();

  [[nodiscard]] Vector3d centre() const { return -rotation.transpose() * translation; }
  [[nodiscard]] bool contains(const Vector2d& pixel) const;

  void place_at(const Vector3d& centre) { translation = -rotation * centre; }

  /// The camera that takes the same picture scaled by these factors.
  [[nodiscard]] Camera resized(const Vector2d& scale) const;

  /// The camera that takes the same picture turned a quarter clockwise.
  [[nodiscard]] Camera turned() const;

  /// Nothing for a point behind the camera, or so far aside that the lens model folds back.
  [[nodiscard]] std::optional<Vector2d> project(const Vector3d& world_point) const;

  /// Nothing for a pixel that the lens model cannot produce.
  [[nodiscard]] std::optional<Ray> ray_through(const Vector2d& pixel) const;
};

}  // namespace fanpose
