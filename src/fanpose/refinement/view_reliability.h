#pragma once

#include <span>

#include "fanpose/refinement/frame_track_state.h"

namespace fanpose {

/// The defaults were chosen on HumanEva's full-frame detections, at 60 Hz.
struct ViewReliabilityOptions {
  double min_jitter_statures =
      0.005;  ///< added to twice the view's median to give the jitter at which the weight is 1/2
  /// A false positive looks correct now and then, so a weight is multiplied by `smoothing_gain` times the
  /// running mean of its predecessors or successors, if that is below 1.
  double smoothing_time_constant_seconds = 0.058;
  float smoothing_gain = 1.2F;
};

/// A view with a lower weight does not count towards a joint's being seen.
inline constexpr double kMinReliableWeight = 0.2;

/// Sets each observation's weight, which falls with its bone length excess and its jitter, both relative to
/// its view's median, unless the other views confirm its pose. `step_seconds` is the typical interval between
/// frames.
void assign_reliability_weights(std::span<FrameTrackState> frames, int view_count, double step_seconds,
                                const ViewReliabilityOptions& options = {});

}  // namespace fanpose
