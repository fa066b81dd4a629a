#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/body/skeleton.h"
#include "fanpose/calibration/detections_by_view.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

/// The defaults were chosen on Pose2Sim's demo and HumanEva.
struct RigRefinementOptions {
  size_t min_sample_count = 10;  ///< frames, of which every third is held out
  size_t max_sample_count = 300;
  /// The rotations, and then the positions, are kept only if they leave less than this fraction of the
  /// held-out error, since more parameters also fit the detector's bias.
  double max_error_fraction = 0.85;
  /// A joint that moves by more than this fraction of its distance from the first camera is a mismatch, and
  /// is not used to restore the world frame.
  double max_point_displacement = 0.05;
};

struct RigRefinement {
  std::vector<Camera> cameras;
  /// The mean over view pairs of the median epipolar error, on the held-out frames.
  double error_before_px = 0;
  double error_after_px = 0;
};

/// Optimizes all camera poses, starting from `initial`, and maps the result back into the world frame and
/// scale of `initial`. `error_before_px` is that of `calibrated`. Returns nullopt if too few frames have a
/// person in two views.
std::optional<RigRefinement> refine_rig(const DetectionsByView& detections,
                                        std::span<const Camera> calibrated, std::span<const Camera> initial,
                                        const Skeleton& skeleton, const RigRefinementOptions& options = {});

}  // namespace fanpose
