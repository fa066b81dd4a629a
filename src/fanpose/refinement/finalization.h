#pragma once

#include <optional>
#include <vector>

#include "fanpose/refinement/temporal_refinement.h"
#include "fanpose/refinement/uncertainty.h"

namespace fanpose {

/// Consecutive frames with identified people, in millimetres.
struct FrameWindow {
  std::vector<TrackedFrame> frames;
  /// This many frames at each end only give context, and get no result.
  size_t leading_margin = 0;
  size_t trailing_margin = 0;
};

/// The final sequence, for stored chunks and for live frames: fits the tracks over time if there is a
/// `temporal_model`, resolves shared detections, estimates the uncertainty, and adds the learned joint
/// offsets. The estimator's cameras must be in millimetres.
std::vector<FrameResult> finalize_frames(FrameWindow window, const PersonEstimator& estimator,
                                         const std::optional<TemporalModel>& temporal_model,
                                         const UncertaintyOptions& options = {});

}  // namespace fanpose
