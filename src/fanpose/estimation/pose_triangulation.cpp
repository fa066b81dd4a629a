#include "fanpose/estimation/pose_triangulation.h"

#include "fanpose/geometry/triangulation.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {

void triangulate_pose(PersonEstimate& person, std::span<const Camera> cameras,
                      const EstimatorOptions& options) {
  const double stature = person.hypothesis.stature;
  TriangulationOptions triangulation;
  if (options.uses_mrf()) triangulation.loss = CauchyLoss(options.loss_scale_statures * stature);
  if (options.method == Method::kRobust)
    triangulation.max_inlier_distance = options.inlier_distance_statures * stature;

  const size_t joint_count = person.views.front().parts.size();
  person.pose.assign(joint_count, std::nullopt);
  person.status.assign(joint_count, JointStatus::kMissing);
  for (size_t joint = 0; joint < joint_count; ++joint) {
    std::vector<WeightedRay> rays = collect_joint_rays(person.views, cameras, joint);
    if (!options.uses_mrf()) {
      for (WeightedRay& ray : rays) ray.weight = 1;
    }
    std::optional<Vector3d>& point = person.pose[joint];
    point = to_optional(triangulate_point(rays, triangulation));
    if (point) {
      person.status[joint] = JointStatus::kSeen;
    } else if (options.uses_mrf()) {
      point = to_optional(
          triangulate_point(collect_joint_rays(person.views, cameras, joint, {kGuessScore}), triangulation));
      if (point) person.status[joint] = JointStatus::kInferred;
    }
  }
}

}  // namespace fanpose
