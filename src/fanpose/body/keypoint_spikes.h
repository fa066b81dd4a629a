#pragma once

#include <array>
#include <span>

#include "fanpose/body/keypoints.h"

namespace fanpose {

/// The defaults were chosen on generated scenes, and on HumanEva's subject S1 with injected outliers.
struct SpikeOptions {
  double min_distance_sizes = 0.03;    ///< relative to the diagonal of the pose's bounding box
  double min_distance_deviations = 3;  ///< relative to the neighbours' median distance from their own trend
  double min_distance_noises = 6;  ///< relative to `noise_quantile` of the jitter of all points of the pose
  double noise_quantile = 0.1;
  double smoothness_quantile =
      0.15;  ///< of a point's jitter over time, which in a video is below the minimum distance
  /// A point is part of a fast movement if both adjacent frames' points are within this fraction of its
  /// distance from the trend.
  double min_isolation = 0.6;
  float spike_score = 0.01F;  ///< too low for a candidate, so the point remains only as a guess
};

/// Returns whether a sample of consecutive frames of one camera moves smoothly enough to tell spikes by.
/// Stills do not. All poses must have one point count.
bool has_smooth_motion(std::span<const std::array<KeypointFrame, 3>> triples,
                       const SpikeOptions& options = {});

/// The frames that suppress_spikes() takes on each side.
inline constexpr size_t kSpikeWindowRadius = 3;

/// Returns the people of the middle frame of `window`, with a low score for each keypoint that lies far off
/// the trend of the same person's point in the other frames. `window` has 2 * kSpikeWindowRadius + 1
/// consecutive frames of one camera; a missing frame is null.
std::vector<Pose2D> suppress_spikes(std::span<const KeypointFrame* const> window,
                                    const SpikeOptions& options = {});

}  // namespace fanpose
