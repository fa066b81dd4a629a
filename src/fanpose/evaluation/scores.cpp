#include "fanpose/evaluation/scores.h"

#include <algorithm>
#include <utility>

#include <Eigen/Geometry>

#include "fanpose/body/trunk.h"
#include "fanpose/evaluation/matching.h"

namespace fanpose {
namespace {

Pose transformed(Pose pose, const Eigen::Affine3d& transform) {
  for (std::optional<Vector3d>& point : pose) {
    if (point) point = transform * *point;
  }
  return pose;
}

/// Where the truth has no pelvis, the middle of the hips stands for it in both.
Pose on_true_pelvis(const Pose& pose, const Pose& truth, const Skeleton& skeleton) {
  const int base = skeleton.spine_base;
  const auto pelvis_of = [&](const Pose& one) {
    return truth[base] ? one[base] : between_children(one, skeleton, base);
  };
  if (!pelvis_of(pose) || !pelvis_of(truth)) return Pose(pose.size());
  return transformed(pose, Eigen::Affine3d(Eigen::Translation3d(*pelvis_of(truth) - *pelvis_of(pose))));
}

Pose fitted_to_truth(const Pose& pose, const Pose& truth, std::vector<int> joints) {
  std::erase_if(joints, [&](int joint) { return !pose[joint] || !truth[joint]; });
  Eigen::Matrix3Xd from(3, joints.size());
  Eigen::Matrix3Xd to(3, joints.size());
  for (int column = 0; column < std::ssize(joints); ++column) {
    from.col(column) = *pose[joints[column]];
    to.col(column) = *truth[joints[column]];
  }
  return joints.size() < 3 ? Pose(pose.size()) : transformed(pose, Eigen::Affine3d(Eigen::umeyama(from, to)));
}

}  // namespace

std::optional<bool> is_part_correct(const Pose& pose, const Pose& truth, int start, int end) {
  if (!truth[start] || !truth[end]) return std::nullopt;
  return pose[start] && pose[end] &&
         (*pose[start] - *truth[start]).norm() + (*pose[end] - *truth[end]).norm() <=
             (*truth[start] - *truth[end]).norm();
}

std::vector<std::pair<int, int>> limbs_of(const Skeleton& skeleton) {
  std::vector<std::pair<int, int>> limbs;
  for (int index = 0; index < skeleton.size(); ++index) {
    const Joint& joint = skeleton.joints[index];
    if (joint.is_limb_joint() && joint.parent >= 0 && skeleton.joints[joint.parent].is_limb_joint())
      limbs.emplace_back(joint.parent, index);
  }
  return limbs;
}

Scores::Scores(Skeleton skeleton, std::vector<int> joints)
    : skeleton_(std::move(skeleton)), joints_(std::move(joints)), limbs_(limbs_of(skeleton_)) {
  for (const int joint : joints_) errors_.push_back({skeleton_.joints[joint].name});
  std::erase_if(
      limbs_, [&](const std::pair<int, int>& limb) { return std::ranges::count(joints_, limb.second) == 0; });
}

void Scores::add_frame(std::span<const PersonResult> people, const std::map<int, Pose>& true_people,
                       std::span<const Camera> cameras) {
  std::vector<Pose> truths;
  truths.reserve(true_people.size());
  for (const auto& [id, pose] : true_people) truths.push_back(pose);
  std::vector<Pose> poses(people.size());
  std::ranges::transform(people, poses.begin(), &PersonResult::pose_mm);
  const std::vector<std::optional<size_t>> matches = match_people(poses, truths, joints_);
  ++frames_;
  extra_people_ += people.size() - std::min(people.size(), truths.size());
  false_positives_ += people.size() - std::ranges::count_if(matches, &std::optional<size_t>::has_value);
  auto match = matches.begin();
  for (const auto& [id, truth] : true_people) {
    const PersonResult* person = *match ? &people[**match] : nullptr;
    ++match;
    add_pose(person != nullptr ? person->pose_mm : Pose(truth.size()), truth);
    add_views(person, truth, cameras);
    if (person != nullptr) add_alarms(*person, truth, cameras);
    if (person != nullptr &&
        std::exchange(last_matches_.emplace(id, person->id).first->second, person->id) != person->id)
      ++id_switches_;
  }
}

void Scores::add_alarms(const PersonResult& person, const Pose& truth, std::span<const Camera> cameras) {
  for (const int joint : joints_) {
    if (!truth[joint] || !person.pose_mm[joint]) continue;
    const double error_mm = (*person.pose_mm[joint] - *truth[joint]).norm();
    double sum_px = 0;
    size_t views = 0;
    for (size_t view = 0; view < cameras.size(); ++view) {
      const std::optional<double> miss_px = person.compute_reprojection_px(cameras, view, joint);
      sum_px += miss_px.value_or(0);
      views += miss_px ? 1 : 0;
    }
    by_reprojection_.alarms_and_faults.emplace_back(ratio(sum_px, views).value_or(INFINITY),
                                                    error_mm > kGrossErrorMm);
    if (person.confidence.empty()) continue;
    by_confidence_.alarms_and_faults.emplace_back(-person.confidence[joint].value_or(0),
                                                  error_mm > kGrossErrorMm);
    within_uncertainty_ += error_mm < person.uncertainty_mm[joint] ? 1 : 0;
  }
}

void Scores::add_errors(Errors JointErrors::* kind, const Pose& pose, const Pose& truth) {
  for (size_t row = 0; row < joints_.size(); ++row) {
    const int joint = joints_[row];
    if (!truth[joint]) continue;
    for (JointErrors* errors : {&errors_[row], &overall_})
      (errors->*kind).add(pose[joint] ? std::optional((*pose[joint] - *truth[joint]).norm()) : std::nullopt);
  }
}

void Scores::add_pose(const Pose& pose, const Pose& truth) {
  add_errors(&JointErrors::world_mm, pose, truth);
  add_errors(&JointErrors::relative_mm, on_true_pelvis(pose, truth, skeleton_), truth);
  add_errors(&JointErrors::procrustes_mm, fitted_to_truth(pose, truth, joints_), truth);
  const std::optional<Matrix3d> axes = trunk_axes(pose, skeleton_);
  for (size_t row = 0; axes && row < joints_.size(); ++row) {
    if (const int joint = joints_[row]; pose[joint] && truth[joint])
      errors_[row].in_trunk_mm.all.emplace_back(axes->transpose() * (*pose[joint] - *truth[joint]));
  }
  for (const auto& [start, end] : limbs_) {
    const std::optional<bool> is_correct = is_part_correct(pose, truth, start, end);
    true_limbs_ += is_correct ? 1 : 0;
    correct_limbs_ += is_correct.value_or(false) ? 1 : 0;
  }
}

void Scores::add_views(const PersonResult* person, const Pose& truth, std::span<const Camera> cameras) {
  for (size_t row = 0; row < joints_.size(); ++row) {
    const int joint = joints_[row];
    for (size_t view = 0; truth[joint] && view < cameras.size(); ++view) {
      const std::optional<Vector2d> pixel = cameras[view].project(*truth[joint]);
      if (!pixel || !cameras[view].contains(*pixel)) continue;
      const Candidate* choice = person != nullptr ? person->views[view].parts[joint].get_selected() : nullptr;
      const auto error = choice != nullptr ? std::optional((choice->pixel - *pixel).norm()) : std::nullopt;
      for (JointErrors* errors : {&errors_[row], &overall_}) errors->image_px.add(error);
    }
  }
}

}  // namespace fanpose
