#pragma once

#include <optional>
#include <vector>

#include "fanpose/body/keypoints.h"
#include "fanpose/body/skeleton.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

/// A 2D pose as rays in the world, in which poses of different views can be compared.
struct PoseRays {
  /// Residuals are truncated at this many statures.
  static constexpr double kMaxResidual = 0.3;
  /// A comparison of two poses needs this many joints in common.
  static constexpr int kMinJointCount = 3;
  /// A keypoint with a lower score gets no ray.
  static constexpr double kMinKeypointScore = 0.15;

  std::vector<std::optional<Ray>> rays;  ///< one per joint
  double stature_radians = 0;            ///< the angle that the stature subtends at the camera
  double visibility_score = 0;           ///< increases with the keypoint scores and the size in the image

  /// Returns nullopt if `pose` has too few bones to estimate its stature.
  static std::optional<PoseRays> from_pose(const Pose2D& pose, const Camera& camera,
                                           const Skeleton& skeleton);

  /// Returns the stature that this pose implies if `joint` is at `point`.
  [[nodiscard]] double compute_stature(size_t joint, const Vector3d& point) const {
    return stature_radians * (point - rays[joint]->origin).norm();
  }

  /// Returns the mean truncated ray residual over the common joints, relative to `stature`, or nullopt if
  /// there are too few. A joint may match its opposite side's position for an extra `swap_cost`.
  [[nodiscard]] std::optional<double> compute_mean_residual(const Pose& pose, double stature,
                                                            const Skeleton& skeleton, double swap_cost) const;
};

}  // namespace fanpose
