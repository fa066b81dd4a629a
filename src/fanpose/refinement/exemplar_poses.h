#pragma once

#include <span>
#include <vector>

#include "fanpose/body/skeleton.h"
#include "fanpose/geometry/point_quadric.h"

namespace fanpose {

/// A person's own well-observed poses, which supply the depth that a single view lacks.
class ExemplarPoses {
 public:
  ExemplarPoses() = default;
  /// `poses` are relative to the root, and all have the same joints. Their mirror images are added. `up` is
  /// the unit axis that they may rotate about.
  ExemplarPoses(std::vector<Pose> poses, const Vector3d& up, const Skeleton& skeleton);

  /// Rotates and translates each exemplar to fit the joints' quadrics, and returns the mean of the few best.
  /// It is empty if fewer than half of the joints have a ray, or there are no exemplars.
  [[nodiscard]] Pose fit_to_rays(std::span<const PointQuadric> joint_quadrics) const;

 private:
  std::vector<Pose> poses_;
  Vector3d up_ = Vector3d::UnitZ();
};

}  // namespace fanpose
