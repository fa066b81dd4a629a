#include "fanpose/refinement/position_variance.h"

#include <algorithm>
#include <cmath>

#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/refinement/trajectory_smoother.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {

void compute_position_variances(std::span<PersonEstimate* const> people,
                                std::span<const double> timestamps_seconds,
                                std::span<const Camera> cameras_mm, const Skeleton& skeleton,
                                const SubjectBodyModel& body, const PositionVarianceOptions& options) {
  const double stature_mm = body.stature_mm;
  std::vector<bool> uses_exemplars;
  for (const PersonEstimate* person : people) {
    const double constraint = compute_view_constraint(*person, cameras_mm);
    uses_exemplars.push_back(body.view_constraint >= kFirmViewConstraint && constraint < kFirmViewConstraint);
  }
  const size_t frame_count = people.size();
  const double step_seconds = frame_count > 1 ? (timestamps_seconds.back() - timestamps_seconds.front()) /
                                                    static_cast<double>(frame_count - 1)
                                              : INFINITY;
  const auto compute_independence = [&](double correlation_seconds) {
    return std::min(1.0, step_seconds / correlation_seconds);
  };
  const double ray_precision =
      compute_independence(options.ray_correlation_seconds) / std::pow(body.ray_deviation_mm, 2);
  const CauchyLoss loss(options.ray_loss_scale * stature_mm);
  const JointTree tree = skeleton.reroot(skeleton.spine_base);
  TrajectorySmoother smoother(timestamps_seconds);
  std::vector<PointQuadric> data_terms(frame_count);
  std::vector<Vector3d> path(frame_count, Vector3d::Zero());
  for (PersonEstimate* person : people) person->position_variances_mm2.assign(skeleton.size(), 0);

  for (const int joint : tree.order) {
    const int parent = tree.parents[joint];
    const double deviation_mm =
        stature_mm *
        (parent < 0
             ? options.unobserved_root_deviation
             : options.unobserved_deviation_bones *
                   skeleton.joints[skeleton.joints[joint].parent == parent ? joint : parent].bone_length);
    for (size_t frame = 0; frame < frame_count; ++frame) {
      const PersonEstimate& person = *people[frame];
      const double prior_variance =
          deviation_mm * deviation_mm + (parent < 0 ? 0 : person.position_variances_mm2[parent]) + 1;
      data_terms[frame] = PointQuadric::from_point(
          Vector3d::Zero(), std::max(compute_independence(options.pose_correlation_seconds),
                                     1.0 / static_cast<double>(frame_count)) /
                                prior_variance);
      if (!person.pose[joint]) continue;
      const std::vector<WeightedRay> rays = collect_joint_rays(person.views, cameras_mm, joint);
      if (uses_exemplars[frame] && !rays.empty())
        data_terms[frame] += PointQuadric::from_point(
            Vector3d::Zero(), compute_independence(options.ray_correlation_seconds) /
                                  std::pow(options.exemplar_deviation * stature_mm, 2));
      for (const auto& [ray, weight] : rays)
        data_terms[frame] +=
            PointQuadric(ray, ray_precision * weight *
                                  loss.compute_weight(ray.compute_squared_distance(*person.pose[joint])));
    }
    const double acceleration_mm = stature_mm * options.acceleration *
                                   std::pow(options.limb_acceleration_factor, skeleton.depth_in_limb(joint));
    smoother.fit_path(
        data_terms,
        std::vector(frame_count, compute_independence(options.acceleration_correlation_seconds) /
                                     (acceleration_mm * acceleration_mm)),
        path);
    const std::vector<Matrix3d> covariances = smoother.compute_covariances();
    for (size_t frame = 0; frame < frame_count; ++frame)
      people[frame]->position_variances_mm2[joint] = covariances[frame].trace();
  }
}

}  // namespace fanpose
