#pragma once

#include <optional>

#include "fanpose/calibration/fault_hypotheses.h"

namespace fanpose {

/// The defaults were chosen on generated scenes and on HumanEva's subject S1, with and without injected
/// faults.
struct ConsistencyOptions {
  size_t min_frame_count = 8;  ///< on which each statement must rest
  /// A view is inconsistent if this quantile of its errors is above the minimum, and the other views' errors
  /// without it are a fraction of that. A detector that fails is right some of the time, and a wrong file
  /// never.
  double error_quantile = 0.25;
  double min_error_statures = 0.03;
  double min_rig_error_statures = 0.04;  ///< for all views together to be inconsistent
  double max_remaining_fraction = 0.5;
  /// The error changes at a frame if, but for `change_quantile` of the frames, it is this many times higher
  /// on one side.
  double min_change_ratio = 1.5;
  double change_quantile = 0.15;
  size_t change_sample_count = 96;
};

/// Returns a fault if one view's plausible poses never agree with the other views, whatever the cause. With
/// two views it names both.
std::optional<RigFault> find_inconsistent_view(const DetectionSample& sample, std::span<const Camera> cameras,
                                               const Skeleton& skeleton,
                                               const ConsistencyOptions& options = {});

/// Returns the frames after or before an abrupt and lasting change of the error, whichever have the higher
/// one.
std::optional<FrameRange> find_frames_with_higher_error(const DetectionsByView& detections,
                                                        std::span<const Camera> cameras,
                                                        const Skeleton& skeleton,
                                                        const ConsistencyOptions& options = {});

}  // namespace fanpose
