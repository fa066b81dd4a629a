#pragma once

#include <array>
#include <optional>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// OpenCV's lens models, on normalised image coordinates (x / z, y / z).
struct Lens {
  /// k1 k2 p1 p2 k3 k4 k5 k6, or k1 k2 k3 k4 of a fisheye.
  std::array<double, 8> coefficients{};
  bool fisheye = false;

  [[nodiscard]] Vector2d distort(const Vector2d& ideal) const;

  /// Nothing if no ideal point maps there, as happens beyond the range that the model was fitted on.
  [[nodiscard]] std::optional<Vector2d> undistort(const Vector2d& distorted) const;
  /// Of distort().
  [[nodiscard]] Eigen::Matrix2d jacobian_at(const Vector2d& ideal) const;
};

}  // namespace fanpose
