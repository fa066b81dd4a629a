#include "fanpose/refinement/root_observations.h"

#include <cmath>
#include <utility>

#include "fanpose/body/pose_2d.h"
#include "fanpose/estimation/support.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {
namespace {

/// Returns the mean distance from the joints of `pose` to the midpoints of two other poses, whose sides may
/// be swapped.
double compute_distance_to_midpoint_px(const Pose2D& pose, const Pose2D& first, const Pose2D& second,
                                       const Skeleton& skeleton) {
  double sum = 0;
  int joint_count = 0;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (!pose[joint] || !first[joint] || !second[joint]) continue;
    const int mirror = skeleton.mirror(joint);
    const auto compute_offset = [&](const Pose2D& other) {
      const Vector2d same_side = other[joint].pixel() - pose[joint].pixel();
      const Vector2d opposite_side = other[mirror].pixel() - pose[joint].pixel();
      return same_side.squaredNorm() <= opposite_side.squaredNorm() ? same_side : opposite_side;
    };
    sum += (compute_offset(first) + compute_offset(second)).norm() / 2;
    ++joint_count;
  }
  return joint_count > 0 ? sum / joint_count : INFINITY;
}

}  // namespace

void RootObservationCollector::add_frame(const TrackedFrame& frame) {
  FrameTrackState state{frame.timestamp_seconds};
  std::vector<ViewPose> poses;
  for (int index = 0; index < std::ssize(frame.people); ++index) {
    const PersonEstimate& person = frame.people[index];
    const BodyHypothesis body = person.fit_body(skeleton_);
    const std::vector<double> residuals = compute_view_residuals(person, cameras_, skeleton_, body.stature);
    state.people.push_back({body.centre, index});
    for (int view = 0; view < std::ssize(cameras_); ++view)
      add_observation(
          person.views[view],
          {.view = view, .person_index = index, .residual_statures = static_cast<float>(residuals[view])},
          &body, state, poses);
  }
  for (int index = 0; index < std::ssize(frame.unmatched); ++index) {
    const auto& [view, observation] = frame.unmatched[index];
    add_observation(observation, {.view = view, .unmatched_index = index}, nullptr, state, poses);
  }
  measure_jitter(std::move(poses));
  states_.push_back(std::move(state));
}

std::vector<FrameTrackState> RootObservationCollector::finish() && {
  measure_jitter({});
  return std::move(states_);
}

void RootObservationCollector::add_observation(const ViewObservation& view, RootObservation observation,
                                               const BodyHypothesis* body, FrameTrackState& state,
                                               std::vector<ViewPose>& poses) const {
  const Pose2D pose = view.extract_primary_pose();
  // Spikes are among the guesses, and count as jitter.
  Pose2D guessed_pose = pose;
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    if (const std::optional<Vector2d>& guess = view.parts[joint].guess; guess && !pose[joint])
      guessed_pose[joint] = Keypoint::of(guess->x(), guess->y(), kGuessScore);
  }
  std::optional<double> stature_px = estimate_stature_px(guessed_pose, skeleton_);
  if (!stature_px) return;
  const Camera& camera = cameras_[observation.view];
  std::optional<Ray> ray = guessed_pose[skeleton_.spine_base]
                               ? camera.ray_through(guessed_pose[skeleton_.spine_base].pixel())
                               : std::nullopt;
  // Where the other views confirm this one, the 3D body gives its root and size without occlusion or
  // foreshortening.
  if (body != nullptr && (!ray || observation.residual_statures < kConfirmingResidualStatures)) {
    ray = Ray{camera.centre(), (body->centre - camera.centre()).normalized()};
    stature_px = body->stature * camera.intrinsics(1, 1) /
                 std::abs(camera.rotation.row(2).dot(body->centre - ray->origin));
  }
  if (!ray) return;
  observation.direction = ray->direction.cast<float>();
  observation.stature_radians =
      static_cast<float>(*stature_px / camera.intrinsics(1, 1) * camera.rotation.row(2).dot(ray->direction));
  observation.bone_length_excess = static_cast<float>(compute_bone_length_excess(pose, skeleton_));
  state.observations.push_back(observation);
  poses.push_back({observation.view, std::move(guessed_pose), *stature_px});
}

void RootObservationCollector::measure_jitter(std::vector<ViewPose> next_poses) {
  for (size_t index = 0; index < current_poses_.size(); ++index) {
    const ViewPose& current = current_poses_[index];
    const auto find_nearest = [&](const std::vector<ViewPose>& poses) {
      std::pair<double, const ViewPose*> nearest(INFINITY, nullptr);
      for (const ViewPose& other : poses) {
        if (other.view != current.view) continue;
        const double distance_px =
            compute_distance_to_midpoint_px(current.pose, other.pose, other.pose, skeleton_);
        if (distance_px < nearest.first) nearest = {distance_px, &other};
      }
      return nearest;
    };
    const auto [previous_px, previous] = find_nearest(previous_poses_);
    const auto [next_px, next] = find_nearest(next_poses);
    double jitter_px = std::min(previous_px, next_px);
    if (previous != nullptr && next != nullptr)
      jitter_px = std::min(
          jitter_px, compute_distance_to_midpoint_px(current.pose, previous->pose, next->pose, skeleton_));

    RootObservation& observation = states_.back().observations[index];
    if (previous != nullptr) observation.previous_index = static_cast<int>(previous - previous_poses_.data());
    observation.jitter_statures =
        std::isfinite(jitter_px) ? static_cast<float>(jitter_px / current.stature_px) : NAN;
  }
  previous_poses_ = std::exchange(current_poses_, std::move(next_poses));
}

}  // namespace fanpose
