#include "fanpose/estimation/support.h"

#include <cmath>

#include "fanpose/base/median.h"
#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {
namespace {

double compute_fraction_inside_image(const Crop& crop, const Camera& camera) {
  const Eigen::Array2d half_side = Eigen::Array2d::Constant(crop.side() / 2);
  const Eigen::Array2d size(camera.width_px, camera.height_px);
  return ((crop.centre.array() + half_side).min(size) - (crop.centre.array() - half_side).max(0))
             .max(0)
             .prod() /
         std::pow(crop.side(), 2);
}

}  // namespace

double compute_support(const PersonEstimate& person, std::span<const Camera> cameras,
                       const Skeleton& skeleton, double stature, const SupportOptions& options) {
  const CauchyLoss loss(options.ray_scale_statures * stature);
  double score_sum = 0;
  int bone_count = 0;
  int plausible_bone_count = 0;
  for (int index = 0; index < skeleton.size(); ++index) {
    if (person.status[index] != JointStatus::kSeen) continue;
    const Vector3d& point = *person.pose[index];
    for (const auto& [ray, score] : collect_joint_rays(person.views, cameras, index))
      score_sum += score * loss.compute_weight(ray.compute_squared_distance(point));

    const Joint& joint = skeleton.joints[index];
    if (joint.parent < 0 || !person.pose[joint.parent]) continue;
    ++bone_count;
    if (std::abs((point - *person.pose[joint.parent]).norm() / stature - joint.bone_length) <
        options.bone_tolerance_statures)
      ++plausible_bone_count;
  }
  return bone_count == 0 ? 0 : score_sum / skeleton.size() * plausible_bone_count / bone_count;
}

std::vector<double> compute_view_residuals(const PersonEstimate& person, std::span<const Camera> cameras,
                                           const Skeleton& skeleton, double stature) {
  constexpr size_t kMinJointCount = 4;
  std::vector<std::vector<double>> residuals(cameras.size());
  for (size_t joint = 0; joint < person.pose.size(); ++joint) {
    const auto get_primary = [&](const ViewObservation& view) { return view.parts[joint].get_primary(); };
    if (std::ranges::count_if(person.views, get_primary) < 2) continue;
    for (size_t view = 0; view < cameras.size(); ++view) {
      if (const Candidate* primary = get_primary(person.views[view]))
        residuals[view].push_back(
            person.pose[joint]
                ? cameras[view].ray_through(primary->pixel).value().compute_distance(*person.pose[joint]) /
                      stature
                : INFINITY);
    }
  }
  const double min_residual = compute_proportion_error(person.pose, skeleton) / 2;
  std::vector<double> medians(cameras.size(), INFINITY);
  for (size_t view = 0; view < cameras.size(); ++view) {
    if (residuals[view].size() >= std::min(kMinJointCount, person.pose.size()))
      medians[view] = std::max(min_residual, median(std::move(residuals[view])).value());
  }
  return medians;
}

double compute_visibility_score(const PersonEstimate& person, std::span<const Camera> cameras) {
  double size_sum = 0;
  int view_count = 0;
  for (size_t view = 0; view < cameras.size(); ++view) {
    const std::optional<Crop>& crop = person.views[view].crop;
    if (!crop) continue;
    size_sum += compute_fraction_inside_image(*crop, cameras[view]) *
                std::min(1.0, crop->side() / std::max(cameras[view].width_px, cameras[view].height_px));
    ++view_count;
  }
  return person.support * std::sqrt(size_sum / std::max(view_count, 1));
}

}  // namespace fanpose
