#include "fanpose/body/joint_offsets.h"

#include <algorithm>

#include <Eigen/Cholesky>
#include <Eigen/Geometry>

#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/trunk.h"
#include "fanpose/geometry/rotation.h"

namespace fanpose {

std::vector<std::optional<JointOffsets::Directions>> JointOffsets::directions_of(const Pose& pose,
                                                                                 const Skeleton& skeleton) {
  std::vector<std::optional<Directions>> all(pose.size());
  const std::optional<Matrix3d> axes = trunk_axes(pose, skeleton);
  const std::optional<double> stature = estimate_stature(pose, skeleton);
  const auto bone_of = [&](int joint) -> Vector3d {
    const int parent = skeleton.joints[joint].parent;
    return parent >= 0 && pose[joint] && pose[parent] ? Vector3d(*pose[joint] - *pose[parent])
                                                      : Vector3d::Zero();
  };
  for (int joint = 0; axes && stature && joint < skeleton.size(); ++joint) {
    if (!pose[joint]) continue;
    const Vector3d bone = bone_of(joint);
    const std::optional<int> child = skeleton.find_first_child(joint);
    // Limbs hang down and the head stands up, and the swing from there is ill-defined only at the opposite
    // pole.
    const Vector3d rest =
        skeleton.joints[joint].side() == Side::kCentre ? axes->col(2) : Vector3d(-axes->col(2));
    const Matrix3d swung = bone.isZero() ? *axes : compute_shortest_rotation(rest, bone) * *axes;
    all[joint].emplace() << *stature * *axes, *stature * swung, bone,
        (child ? bone_of(*child) : Vector3d(0, 0, 0));
  }
  return all;
}

JointOffsets JointOffsets::fit(std::span<const Pose> found, std::span<const Pose> truths,
                               const Skeleton& skeleton) {
  // A take shows few of the poses that a body has, so the ridge does not fade with more frames.
  constexpr double kRidge = 0.004;
  constexpr double kSoftScale = 0.02;  // in statures
  using Normal = Eigen::Matrix<double, kDirections, kDirections>;
  JointOffsets offsets{std::vector<Weights>(skeleton.size(), Weights::Zero())};
  for (int pass = 0; pass < 4; ++pass) {
    std::vector<Normal> normals(skeleton.size(), Normal::Identity() * 1e-9);
    std::vector<Weights> targets(skeleton.size(), Weights::Zero());
    for (size_t index = 0; index < found.size(); ++index) {
      const std::vector<std::optional<Directions>> all = directions_of(found[index], skeleton);
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (!all[joint] || !truths[index][joint]) continue;
        const double stature = estimate_stature(found[index], skeleton).value();
        const Directions directions = *all[joint] / stature;
        const Vector3d error = (*truths[index][joint] - *found[index][joint]) / stature;
        const double weight = 1 / std::hypot(kSoftScale, (error - directions * offsets.joints[joint]).norm());
        normals[joint] += weight * (directions.transpose() * directions + kRidge * Normal::Identity());
        targets[joint] += weight * directions.transpose() * error;
      }
    }
    for (int joint = 0; joint < skeleton.size(); ++joint)
      offsets.joints[joint] = normals[joint].ldlt().solve(targets[joint]);
  }
  return offsets;
}

Pose JointOffsets::applied_to(Pose pose, const Skeleton& skeleton) const {
  if (joints.empty()) return pose;
  const std::vector<std::optional<Directions>> all = directions_of(pose, skeleton);
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    if (all[joint]) *pose[joint] += *all[joint] * joints[joint];
  }
  return pose;
}

}  // namespace fanpose
