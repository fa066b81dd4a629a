#pragma once

#include <span>
#include <vector>

#include "fanpose/body/skeleton.h"
#include "fanpose/calibration/detections_by_view.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

/// A step is the frame stride of the detections. The defaults were chosen on HumanEva, OpenCap and Pose2Sim's
/// demo.
struct TimeOffsetOptions {
  FrameNumber max_steps = 150;   ///< the search range in each direction
  FrameNumber coarse_steps = 6;  ///< the spacing of the coarse search
  size_t min_sample_count = 12;  ///< frames that two views must share at an offset
  size_t max_sample_count = 96;
  size_t neighbour_count = 3;  ///< each view is compared with this many views before and after it
  float max_residual_statures =
      0.1F;                         ///< residuals are truncated here, since larger ones are wrong detections
  double max_error_fraction = 0.9;  ///< an offset that leaves more of a view's error is reported as 0
  std::optional<Side> excluded_side;  ///< whose joints are not compared
  double synchronized_frames = 2;     ///< views whose offsets differ by at most this form one group
};

/// Returns, for each view, how many frames later it shows an event than the largest synchronized group of
/// views does.
std::vector<FrameNumber> estimate_time_offsets(const DetectionsByView& detections,
                                               std::span<const Camera> cameras, const Skeleton& skeleton,
                                               const TimeOffsetOptions& options = {});

}  // namespace fanpose
