#pragma once

#include "fanpose/geometry/types.h"

namespace fanpose {

/// A line of sight in world coordinates.
struct Ray {
  Vector3d origin;
  Vector3d direction;  ///< unit length

  /// Negative for a point behind the origin.
  [[nodiscard]] double compute_depth(const Vector3d& point) const { return direction.dot(point - origin); }
  [[nodiscard]] Vector3d find_nearest_point(const Vector3d& point) const {
    return origin + compute_depth(point) * direction;
  }
  [[nodiscard]] double compute_squared_distance(const Vector3d& point) const {
    return (find_nearest_point(point) - point).squaredNorm();
  }
  [[nodiscard]] double compute_distance(const Vector3d& point) const {
    return (find_nearest_point(point) - point).norm();
  }
};

struct WeightedRay {
  Ray ray;
  double weight = 1;
};

}  // namespace fanpose
