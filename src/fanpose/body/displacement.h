#pragma once

#include <cmath>
#include <vector>

#include "fanpose/base/median.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// A sprinter's speed. A faster displacement is not one person's motion.
inline constexpr double kMaxSpeedStaturesPerSecond = 7;

/// Returns `velocity` after one step of an exponential filter on a body's `displacement`. A step faster than
/// a sprint resets it.
inline Vector3d filter_velocity(const Vector3d& velocity, const Vector3d& displacement,
                                double interval_seconds, double stature,
                                double time_constant_seconds = 0.15) {
  const Vector3d measured = displacement / interval_seconds;
  if (measured.norm() <= kMaxSpeedStaturesPerSecond * stature)
    return velocity + (1 - std::exp(-interval_seconds / time_constant_seconds)) * (measured - velocity);
  return Vector3d::Zero();
}

/// Returns the median distance between the common joints of two poses, or infinity if there are none.
inline double compute_median_displacement(const Pose& first, const Pose& second) {
  std::vector<double> distances;
  distances.reserve(first.size());
  for (size_t joint = 0; joint < first.size(); ++joint) {
    if (first[joint] && second[joint]) distances.push_back((*first[joint] - *second[joint]).norm());
  }
  return median(std::move(distances)).value_or(INFINITY);
}

}  // namespace fanpose
