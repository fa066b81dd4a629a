#include "fanpose/body/pose_2d.h"

#include <algorithm>

#include "fanpose/body/body_hypothesis.h"

namespace fanpose {

std::optional<double> estimate_stature_px(const Pose2D& pose, const Skeleton& skeleton) {
  constexpr double kMeanForeshortening = 0.9;
  constexpr double kMinVisibleFraction = 0.15;  // of the skeleton's total bone length
  double visible_px = 0;
  double visible_statures = 0;
  double total_statures = 0;
  for (int index = 1; index < skeleton.size(); ++index) {
    const Joint& joint = skeleton.joints[index];
    total_statures += joint.bone_length;
    if (!pose[index] || !pose[joint.parent]) continue;
    visible_px += (pose[index].pixel() - pose[joint.parent].pixel()).norm();
    visible_statures += joint.bone_length;
  }
  if (visible_statures < kMinVisibleFraction * total_statures || visible_px == 0) return std::nullopt;
  return visible_px / visible_statures / kMeanForeshortening;
}

std::optional<PersonDetection> detect_person_from_pose(const Pose2D& pose, const Skeleton& skeleton) {
  const Keypoint& base = pose[skeleton.spine_base];
  const Keypoint& top = pose[skeleton.spine_top];
  const std::optional<double> stature_px = estimate_stature_px(pose, skeleton);
  if (!base || !top || base.pixel() == top.pixel() || !stature_px) return std::nullopt;
  return PersonDetection{
      base.pixel(), base.pixel() + kEnclosingRadius * *stature_px * (top.pixel() - base.pixel()).normalized(),
      compute_mean_score(pose)};
}

double compute_bone_length_excess(const Pose2D& pose, const Skeleton& skeleton) {
  constexpr double kMaxLengthRatio = 1.25;
  constexpr double kMaxExcessPerBone = 0.06;  // so that one outlier does not reject the whole pose
  const std::optional<double> stature_px = estimate_stature_px(pose, skeleton);
  double sum = 0;
  int bone_count = 0;
  for (int index = 1; stature_px && index < skeleton.size(); ++index) {
    const Joint& joint = skeleton.joints[index];
    if (!pose[index] || !pose[joint.parent]) continue;
    const double length = (pose[index].pixel() - pose[joint.parent].pixel()).norm() / *stature_px;
    sum += std::clamp(length - kMaxLengthRatio * joint.bone_length, 0.0, kMaxExcessPerBone);
    ++bone_count;
  }
  return bone_count > 0 ? sum * (skeleton.size() - 1) / bone_count : sum;
}

double compute_mean_score(const Pose2D& pose) {
  double sum = 0;
  for (const Keypoint& point : pose) sum += point.score;
  return sum / static_cast<double>(pose.size());
}

}  // namespace fanpose
