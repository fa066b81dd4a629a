#include "fanpose/calibration/rig_refinement.h"

#include <numeric>

#include <Eigen/Geometry>

#include "fanpose/calibration/bundle_adjustment.h"
#include "fanpose/calibration/rig_residuals.h"

namespace fanpose {
namespace {

double compute_epipolar_error_px(const RigResiduals& residuals) {
  const std::vector<PairError> pairs = residuals.compute_pair_errors();
  double sum = 0;
  for (const PairError& pair : pairs) sum += pair.median_px;
  return sum / static_cast<double>(pairs.size());
}

/// Returns the cameras of `optimized` under the similarity transform that maps its joints onto those of
/// `reference`.
std::vector<Camera> restore_world_frame(const RigResiduals& reference, const RigResiduals& optimized,
                                        size_t joint_count, const RigRefinementOptions& options) {
  std::vector<Vector3d> sources;
  std::vector<Vector3d> targets;
  for (size_t frame = 0; frame < reference.get_frames().size(); ++frame) {
    for (size_t joint = 0; joint < joint_count; ++joint) {
      const std::optional<Vector3d>& source = optimized.get_frames()[frame].pose[joint];
      const std::optional<Vector3d>& target = reference.get_frames()[frame].pose[joint];
      if (!source || !target) continue;
      const double range = (*target - reference.get_cameras()[0].centre()).norm();
      if ((*target - *source).norm() > options.max_point_displacement * range) continue;
      sources.push_back(*source);
      targets.push_back(*target);
    }
  }
  if (sources.size() < joint_count) return reference.get_cameras();

  using Points = Eigen::Map<const Eigen::Matrix3Xd>;
  const Eigen::Affine3d reference_from_optimized(Eigen::umeyama(
      Points(sources[0].data(), 3, std::ssize(sources)), Points(targets[0].data(), 3, std::ssize(targets))));
  std::vector<Camera> cameras = optimized.get_cameras();
  for (Camera& camera : cameras) {
    const Vector3d centre = reference_from_optimized * camera.centre();
    camera.rotation *= reference_from_optimized.rotation().transpose();
    camera.place_at(centre);
  }
  return cameras;
}

}  // namespace

std::optional<RigRefinement> refine_rig(const DetectionsByView& detections,
                                        std::span<const Camera> calibrated, std::span<const Camera> initial,
                                        const Skeleton& skeleton, const RigRefinementOptions& options) {
  const DetectionSample sample =
      sample_detections(detections, std::vector<FrameNumber>(initial.size()), options.max_sample_count);
  if (sample.size() < options.min_sample_count) return std::nullopt;
  DetectionSample training;
  DetectionSample held_out;
  for (size_t index = 0; index < sample.size(); ++index)
    (index % 3 == 1 ? held_out : training).push_back(sample[index]);
  const auto compute_held_out_error = [&](std::span<const Camera> cameras) {
    return compute_epipolar_error_px(RigResiduals(held_out, cameras, skeleton));
  };

  std::vector<size_t> views(initial.size());
  std::ranges::iota(views, 0);
  const RigResiduals reference(training, initial, skeleton);
  RigRefinement best{reference.get_cameras(), compute_held_out_error(calibrated),
                     compute_held_out_error(initial)};
  for (const bool optimizes_positions : {false, true}) {
    const BundleAdjustmentSummary adjusted =
        optimize_camera_poses(best.cameras, RigResiduals(training, best.cameras, skeleton).collect_bearings(),
                              {views, optimizes_positions});
    std::vector<Camera> cameras = restore_world_frame(
        reference, RigResiduals(training, adjusted.cameras, skeleton), skeleton.size(), options);
    if (const double error_px = compute_held_out_error(cameras);
        error_px < options.max_error_fraction * best.error_after_px) {
      best.cameras = std::move(cameras);
      best.error_after_px = error_px;
    }
  }
  return best;
}

}  // namespace fanpose
