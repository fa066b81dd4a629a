#include "fanpose/body/trunk.h"

#include <Eigen/Geometry>

namespace fanpose {
namespace {

/// The left and the right one.
std::optional<std::pair<Vector3d, Vector3d>> paired_children(const Pose& pose, const Skeleton& skeleton,
                                                             int joint) {
  for (int child = 0; child < skeleton.size(); ++child) {
    if (skeleton.joints[child].parent != joint || skeleton.joints[child].side() != Side::kLeft) continue;
    if (const int mirror = skeleton.mirror(child); mirror != child && pose[child] && pose[mirror])
      return std::pair(*pose[child], *pose[mirror]);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vector3d> between_children(const Pose& pose, const Skeleton& skeleton, int joint) {
  const auto children = paired_children(pose, skeleton, joint);
  return children ? std::optional<Vector3d>((children->first + children->second) / 2) : std::nullopt;
}

Pose with_spine(Pose pose, const Skeleton& skeleton) {
  for (const int joint : {skeleton.spine_base, skeleton.spine_top}) {
    if (!pose[joint]) pose[joint] = between_children(pose, skeleton, joint);
  }
  return pose;
}

std::optional<Matrix3d> trunk_axes(const Pose& pose, const Skeleton& skeleton) {
  if (!pose[skeleton.spine_base] || !pose[skeleton.spine_top]) return std::nullopt;
  const Vector3d up = (*pose[skeleton.spine_top] - *pose[skeleton.spine_base]).normalized();
  Vector3d across = Vector3d::Zero();
  for (const int joint : {skeleton.spine_base, skeleton.spine_top}) {
    if (const auto children = paired_children(pose, skeleton, joint))
      across += children->first - children->second;
  }
  const Vector3d forward = across.cross(up).normalized();
  if (forward.isZero()) return std::nullopt;
  return (Matrix3d() << forward, up.cross(forward), up).finished();
}

}  // namespace fanpose
