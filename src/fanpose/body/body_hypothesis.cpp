#include "fanpose/body/body_hypothesis.h"

#include <algorithm>

#include <Eigen/Geometry>
#include <Eigen/LU>

#include "fanpose/base/median.h"

namespace fanpose {

std::optional<double> estimate_stature(const Pose& pose, const Skeleton& skeleton) {
  const double longest = std::ranges::max(skeleton.joints, {}, &Joint::bone_length).bone_length;
  std::vector<double> statures;
  for (int index = 0; index < skeleton.size(); ++index) {
    const Joint& joint = skeleton.joints[index];
    if (joint.bone_length < 0.4 * longest || !pose[index] || !pose[joint.parent]) continue;
    statures.push_back((*pose[index] - *pose[joint.parent]).norm() / joint.bone_length);
  }
  return median(std::move(statures));
}

double compute_proportion_error(const Pose& pose, const Skeleton& skeleton) {
  constexpr double kMaxBoneError = 0.12;
  const std::optional<double> stature = estimate_stature(pose, skeleton);
  if (!stature || *stature <= 0) return kMaxBoneError;
  double sum = 0;
  int bone_count = 0;
  for (int index = 1; index < skeleton.size(); ++index) {
    const Joint& joint = skeleton.joints[index];
    if (!pose[index] || !pose[joint.parent]) continue;
    sum += std::min(kMaxBoneError,
                    std::abs((*pose[index] - *pose[joint.parent]).norm() / *stature - joint.bone_length));
    ++bone_count;
  }
  return sum / bone_count;
}

std::optional<BodyHypothesis> fit_body_hypothesis(const Pose& pose, const Skeleton& skeleton) {
  const std::optional<Vector3d>& base = pose[skeleton.spine_base];
  const std::optional<Vector3d>& top = pose[skeleton.spine_top];
  const std::optional<double> stature = estimate_stature(pose, skeleton);
  if (!base || !top || *base == *top || !stature || *stature <= 0) return std::nullopt;
  return BodyHypothesis{*base, (*top - *base).normalized(), *stature};
}

std::optional<BodyHypothesis> fit_partial_body(const Pose& pose, const Skeleton& skeleton) {
  if (std::optional<BodyHypothesis> body = fit_body_hypothesis(pose, skeleton)) return body;
  const std::optional<double> stature = estimate_stature(pose, skeleton);
  if (!stature || *stature <= 0) return std::nullopt;

  // Regresses the positions on the joints' heights above the spine's base in a standing pose. Limbs can point
  // anywhere, so their weight is low.
  constexpr double kLimbWeightFactor = 0.05;
  std::vector<double> heights(skeleton.size());
  for (int joint = 1; joint < skeleton.size(); ++joint) {
    const Joint& entry = skeleton.joints[joint];
    const double sign = entry.side() == Side::kCentre ? 1 : skeleton.depth_in_limb(joint) > 0 ? -1 : 0;
    heights[joint] = heights[entry.parent] + sign * entry.bone_length;
  }
  Eigen::Matrix2d normal_matrix = Eigen::Matrix2d::Zero();
  Eigen::Matrix<double, 2, 3> target = Eigen::Matrix<double, 2, 3>::Zero();
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (!pose[joint]) continue;
    const Vector2d features(1, heights[joint] - heights[skeleton.spine_base]);
    const double weight = std::pow(kLimbWeightFactor, skeleton.depth_in_limb(joint));
    normal_matrix += weight * features * features.transpose();
    target += weight * features * pose[joint]->transpose();
  }
  const Vector3d up = (normal_matrix.inverse() * target).row(1).normalized();
  if (!up.allFinite() || up.isZero()) return std::nullopt;
  const Vector3d centre =
      (target.row(0).transpose() - normal_matrix(0, 1) * *stature * up) / normal_matrix(0, 0);
  return BodyHypothesis{pose[skeleton.spine_base].value_or(centre), up, *stature};
}

BodyPlane::BodyPlane(const BodyHypothesis& body, const Vector3d& camera_centre)
    : body_(body), normal_((body.centre - camera_centre).normalized()), right_(normal_.cross(body.up)) {
  right_ = right_.norm() > 1e-9 ? right_.normalized() : normal_.unitOrthogonal();
  up_ = right_.cross(normal_);
}

Vector2d BodyPlane::locate(const Ray& ray) const {
  const double distance = normal_.dot(body_.centre - ray.origin) / std::max(1e-3, normal_.dot(ray.direction));
  const Vector3d offset = ray.origin + distance * ray.direction - body_.centre;
  return Vector2d(right_.dot(offset), up_.dot(offset)) / body_.stature;
}

}  // namespace fanpose
