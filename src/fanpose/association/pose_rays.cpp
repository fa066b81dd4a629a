#include "fanpose/association/pose_rays.h"

#include <algorithm>
#include <cmath>

#include "fanpose/association/residuals.h"
#include "fanpose/body/pose_2d.h"

namespace fanpose {

std::optional<PoseRays> PoseRays::from_pose(const Pose2D& pose, const Camera& camera,
                                            const Skeleton& skeleton) {
  Pose2D confident = pose;
  for (Keypoint& point : confident) point = point.score >= kMinKeypointScore ? point : Keypoint();
  const std::optional<double> stature_px = estimate_stature_px(confident, skeleton);
  if (!stature_px) return std::nullopt;
  const int image_side_px = std::max({camera.width_px, camera.height_px, 1});
  PoseRays result{.stature_radians = *stature_px / camera.intrinsics(1, 1),
                  .visibility_score = compute_mean_score(pose) * std::sqrt(*stature_px / image_side_px)};
  result.rays.reserve(pose.size());
  for (const Keypoint& point : confident)
    result.rays.push_back(point ? camera.ray_through(point.pixel()) : std::nullopt);
  return result;
}

std::optional<double> PoseRays::compute_mean_residual(const Pose& pose, double stature,
                                                      const Skeleton& skeleton, double swap_cost) const {
  const auto compute_distance = [&](int joint, const Vector3d& point) {
    return std::min(kMaxResidual, compute_ray_residual(*rays[joint], point, stature));
  };
  double sum = 0;
  int joint_count = 0;
  for (int joint = 0; joint < std::ssize(pose); ++joint) {
    if (!rays[joint] || !pose[joint]) continue;
    const double residual = compute_distance(joint, *pose[joint]);
    const std::optional<Vector3d>& opposite = pose[skeleton.mirror(joint)];
    sum += residual > swap_cost && opposite
               ? std::min(residual, compute_distance(joint, *opposite) + swap_cost)
               : residual;
    ++joint_count;
  }
  return joint_count >= kMinJointCount ? std::optional(sum / joint_count) : std::nullopt;
}

}  // namespace fanpose
