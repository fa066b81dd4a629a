#pragma once

#include <cmath>

#include <Eigen/Geometry>

#include "fanpose/geometry/ray.h"

namespace fanpose {

// The residuals that every kind of cross-view matching is built from. None depends on the calibration's unit.

/// Returns the distance from `point` to `ray` in statures, or infinity if the point is behind the camera.
inline double compute_ray_residual(const Ray& ray, const Vector3d& point, double stature) {
  return ray.compute_depth(point) > 0 ? ray.compute_distance(point) / stature : INFINITY;
}

/// Returns the log ratio of the stature that a view implies to the expected one.
inline double compute_scale_residual(double observed_stature, double expected_stature) {
  return std::log(observed_stature / expected_stature);
}

/// The plane through a ray and the centre of a second camera. A matching ray of that camera lies in it.
class EpipolarPlane {
 public:
  /// `baseline` is the vector between the two camera centres.
  EpipolarPlane(const Vector3d& baseline, const Ray& ray)
      : normal_(baseline.cross(ray.direction).normalized()) {}

  /// Returns the sine of the signed angle between the plane and `ray`.
  [[nodiscard]] double compute_residual(const Ray& ray) const { return normal_.dot(ray.direction); }

 private:
  Vector3d normal_;
};

/// The standard deviations of the ray residual and of the scale residual for one kind of observation.
struct ResidualDeviations {
  double ray_statures = 0;
  double log_scale = 0;
};

/// Returns the Gaussian agreement, from 0 to 1, between an observed body (the ray to its root and its implied
/// stature) and a body at `centre`.
inline double compute_body_agreement(const Ray& root_ray, double observed_stature, const Vector3d& centre,
                                     double stature, const ResidualDeviations& deviations) {
  const double offset = compute_ray_residual(root_ray, centre, stature) / deviations.ray_statures;
  if (std::isinf(offset)) return 0;
  const double scale = compute_scale_residual(observed_stature, stature) / deviations.log_scale;
  return std::exp(-(offset * offset + scale * scale) / 2);
}

}  // namespace fanpose
