#include "fanpose/calibration/rig_residuals.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Geometry>

#include "fanpose/association/residuals.h"
#include "fanpose/base/median.h"
#include "fanpose/base/sampling.h"

namespace fanpose {
namespace {

/// Returns the mean reprojection error in the image's own statures, which no change of the cameras can scale.
std::optional<double> compute_image_error(const PoseRays& observed, const Pose& pose, const Camera& camera) {
  double sum = 0;
  int joint_count = 0;
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    if (!observed.rays[joint] || !pose[joint]) continue;
    const Vector3d direction = camera.rotation * observed.rays[joint]->direction;
    const Vector3d point = camera.rotation * *pose[joint] + camera.translation;
    // A fisheye lens keeps angles, and a pinhole stretches them away from its axis.
    const double error = camera.lens.fisheye ? (point.normalized() - direction).norm()
                                             : (point.hnormalized() - direction.hnormalized()).norm();
    sum += point.dot(direction) > 0 ? std::min(PoseRays::kMaxResidual, error / observed.stature_radians)
                                    : PoseRays::kMaxResidual;
    ++joint_count;
  }
  return joint_count >= PoseRays::kMinJointCount ? std::optional(sum / joint_count) : std::nullopt;
}

RigResiduals::Frame evaluate_match(CrossViewMatch match, std::span<const Camera> cameras,
                                   const Skeleton& skeleton) {
  RigResiduals::Frame frame{std::move(match)};
  frame.pose = triangulate_pose_linear(frame.match, skeleton.size());
  for (size_t view = 0; view < cameras.size(); ++view)
    frame.view_errors.push_back(frame.match[view] != nullptr
                                    ? compute_image_error(*frame.match[view], frame.pose, cameras[view])
                                    : std::nullopt);
  return frame;
}

/// The most visible person may be outside another view, where someone else is then matched. So if that match
/// is poor, the next are tried.
RigResiduals::Frame match_visible_person(const PosesByView& poses, std::span<const Camera> cameras,
                                         const Skeleton& skeleton) {
  constexpr size_t kMaxSeedCount = 3;
  constexpr double kSoundErrorStatures = 0.02;
  CrossViewMatch match(poses.size());
  size_t seed_view = 0;
  for (size_t view = 0; view < poses.size(); ++view) {
    if (poses[view].empty()) continue;
    match[view] = poses[view].data();
    if (match[seed_view] == nullptr || match[view]->visibility_score > match[seed_view]->visibility_score)
      seed_view = view;
  }
  if (std::ranges::all_of(poses, [](const auto& view) { return view.size() <= 1; }))
    return evaluate_match(std::move(match), cameras, skeleton);

  const auto get_error = [](const RigResiduals::Frame& frame) {
    return std::ranges::max(frame.view_errors).value_or(INFINITY);
  };
  std::optional<RigResiduals::Frame> best;
  for (const size_t seed : sample_uniform_indices(poses[seed_view].size(), kMaxSeedCount)) {
    // No cost limit: a faulty camera must be matched too, or its error would not show.
    RigResiduals::Frame frame = evaluate_match(
        match_across_views(poses, seed_view, best ? seed : 0, {.max_cost = 1}), cameras, skeleton);
    if (!best || get_error(frame) < get_error(*best)) best = std::move(frame);
    if (get_error(*best) < kSoundErrorStatures) break;
  }
  return std::move(best).value();
}

}  // namespace

std::vector<PoseRays> select_visible_poses(std::span<const Pose2D> poses, const Camera& camera,
                                           const Skeleton& skeleton) {
  constexpr size_t kMaxPoseCount = 32;
  std::vector<PoseRays> selected;
  for (const Pose2D& pose : poses) {
    if (std::optional<PoseRays> rays = PoseRays::from_pose(pose, camera, skeleton))
      selected.push_back(std::move(*rays));
  }
  // A negative focal length stands for a mirrored image, in which a detector exchanges the sides.
  for (int joint = 0; camera.intrinsics(0, 0) < 0 && joint < skeleton.size(); ++joint) {
    for (PoseRays& pose : selected) {
      if (const int mirror = skeleton.mirror(joint); joint < mirror)
        std::swap(pose.rays[joint], pose.rays[mirror]);
    }
  }
  if (selected.size() > 1) std::ranges::stable_sort(selected, std::greater(), &PoseRays::visibility_score);
  selected.resize(std::min(selected.size(), kMaxPoseCount));
  return selected;
}

RigResiduals::RigResiduals(const DetectionSample& sample, std::span<const Camera> cameras,
                           const Skeleton& skeleton)
    : cameras_(cameras.begin(), cameras.end()) {
  std::vector<std::vector<double>> residuals(cameras.size());
  for (const auto& views : sample) {
    PosesByView& poses = poses_.emplace_back(cameras.size());
    for (size_t view = 0; view < cameras.size(); ++view) {
      if (views[view] != nullptr) poses[view] = select_visible_poses(*views[view], cameras[view], skeleton);
    }
    const Frame& frame = frames_.emplace_back(match_visible_person(poses, cameras, skeleton));
    for (size_t view = 0; view < cameras.size(); ++view) {
      if (frame.view_errors[view]) residuals[view].push_back(*frame.view_errors[view]);
    }
  }
  std::ranges::transform(residuals, std::back_inserter(view_errors_), median);
}

double RigResiduals::compute_mean_error(std::span<const size_t> views) const {
  double sum = 0;
  int count = 0;
  for (size_t view = 0; view < view_errors_.size(); ++view) {
    if (!view_errors_[view] || (!views.empty() && !std::ranges::contains(views, view))) continue;
    sum += *view_errors_[view];
    ++count;
  }
  return count > 0 ? sum / count : PoseRays::kMaxResidual;
}

std::vector<PairError> RigResiduals::compute_pair_errors() const {
  std::vector<PairError> pairs;
  for (size_t first = 0; first < cameras_.size(); ++first) {
    for (size_t second = first + 1; second < cameras_.size(); ++second) {
      const Vector3d baseline = cameras_[second].centre() - cameras_[first].centre();
      const auto compute_distance_px = [&](const Ray& ray, const Ray& other_ray, size_t view) {
        return std::abs(EpipolarPlane(baseline, other_ray).compute_residual(ray)) *
               cameras_[view].intrinsics(1, 1);
      };
      std::vector<double> distances_px;
      for (const auto& [match, pose, view_errors] : frames_) {
        if (match[first] == nullptr || match[second] == nullptr) continue;
        for (size_t joint = 0; joint < pose.size(); ++joint) {
          const std::optional<Ray>& first_ray = match[first]->rays[joint];
          const std::optional<Ray>& second_ray = match[second]->rays[joint];
          if (first_ray && second_ray)
            distances_px.push_back((compute_distance_px(*first_ray, *second_ray, first) +
                                    compute_distance_px(*second_ray, *first_ray, second)) /
                                   2);
        }
      }
      if (const std::optional<double> median_px = median(std::move(distances_px)))
        pairs.push_back({first, second, *median_px});
    }
  }
  return pairs;
}

std::vector<std::vector<Bearing>> RigResiduals::collect_bearings() const {
  constexpr double kKeypointDeviationStatures = 0.02;
  std::vector<std::vector<Bearing>> points;
  for (const auto& [match, pose, view_errors] : frames_) {
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      std::vector<Bearing>& bearings = points.emplace_back();
      for (size_t view = 0; view < match.size(); ++view) {
        if (match[view] == nullptr || !match[view]->rays[joint]) continue;
        bearings.push_back({view, cameras_[view].rotation * match[view]->rays[joint]->direction,
                            kKeypointDeviationStatures * match[view]->stature_radians});
      }
    }
  }
  return points;
}

}  // namespace fanpose
