#pragma once

#include <map>
#include <optional>
#include <vector>

#include "fanpose/association/pose_rays.h"
#include "fanpose/association/residuals.h"
#include "fanpose/calibration/time_offsets.h"

namespace fanpose {

/// Each frame's poses, the most visible first.
using PoseRaysByFrame = std::map<FrameNumber, std::vector<PoseRays>>;

/// The epipolar error between two views as a function of the second view's time offset. Detector bias and
/// calibration error give each joint a constant residual that carries no timing information, so the error is
/// the mean absolute deviation from each joint's median residual.
class OffsetCost {
 public:
  OffsetCost(const PoseRaysByFrame& first, const PoseRaysByFrame& second, const Vector3d& baseline,
             FrameNumber frame_stride, const TimeOffsetOptions& options);

  /// Returns the error in statures, or infinity if the views share too few frames at that offset. Results are
  /// cached.
  double evaluate(FrameNumber steps);

 private:
  struct Sample {
    FrameNumber frame = 0;
    std::vector<std::optional<EpipolarPlane>> planes;  ///< one per joint
  };

  /// Returns the signed residuals of the pose in `poses` that is closest to the planes, with NaN for missing
  /// joints.
  [[nodiscard]] Eigen::ArrayXf compute_residuals(const Sample& sample, std::span<const PoseRays> poses) const;
  [[nodiscard]] double compute_error(FrameNumber frame_offset) const;

  const PoseRaysByFrame& second_;
  FrameNumber frame_stride_;
  const TimeOffsetOptions& options_;
  std::vector<Sample> samples_;
  std::vector<double> cached_errors_;  ///< NaN until evaluated
};

}  // namespace fanpose
