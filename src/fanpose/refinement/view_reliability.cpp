#include "fanpose/refinement/view_reliability.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/median.h"
#include "fanpose/body/pose_2d.h"
#include "fanpose/estimation/support.h"

namespace fanpose {
namespace {

/// A smooth step from 1 to 0, which is 1/2 at `ratio` = 1.
double compute_falloff(double ratio) { return 1 / (1 + std::pow(ratio, 4)); }

void assign_view_weights(std::span<FrameTrackState> frames, int view, const ViewReliabilityOptions& options) {
  std::vector<RootObservation*> observations;
  std::vector<double> excesses;
  std::vector<double> jitters;
  for (FrameTrackState& frame : frames) {
    for (RootObservation& observation : frame.observations) {
      if (observation.view != view) continue;
      observations.push_back(&observation);
      if (observation.person_index < 0) continue;
      excesses.push_back(observation.bone_length_excess);
      if (!std::isnan(observation.jitter_statures)) jitters.push_back(observation.jitter_statures);
    }
  }
  const double excess_scale = kMaxBoneLengthExcess + median(std::move(excesses)).value_or(0);
  const double jitter_scale = options.min_jitter_statures + 2 * median(std::move(jitters)).value_or(0);
  for (RootObservation* observation : observations) {
    const double jitter_ratio =
        std::isnan(observation->jitter_statures) ? 1 : observation->jitter_statures / jitter_scale;
    observation->reliability_weight = static_cast<float>(std::max(
        compute_falloff(observation->bone_length_excess / excess_scale) * compute_falloff(jitter_ratio),
        compute_falloff(observation->residual_statures / kConfirmingResidualStatures)));
  }
}

void smooth_reliability_weights(std::span<FrameTrackState> frames, float decay, float gain) {
  std::vector<std::vector<float>> forward_means(frames.size());
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    for (const RootObservation& observation : frames[frame].observations) {
      const float weight = observation.reliability_weight;
      forward_means[frame].push_back(
          observation.previous_index < 0
              ? weight
              : std::lerp(weight, forward_means[frame - 1][observation.previous_index], decay));
    }
  }

  std::vector<float> successor_means;  // negative for an observation without a successor
  for (size_t frame = frames.size(); frame-- > 0;) {
    std::vector<RootObservation>& observations = frames[frame].observations;
    std::vector<float> means_for_previous(frame > 0 ? forward_means[frame - 1].size() : 0, -1);
    successor_means.resize(observations.size(), -1);
    for (size_t index = 0; index < observations.size(); ++index) {
      float& weight = observations[index].reliability_weight;
      const float backward_mean =
          successor_means[index] < 0 ? weight : std::lerp(weight, successor_means[index], decay);
      if (const int previous = observations[index].previous_index; previous >= 0)
        means_for_previous[previous] = std::max(means_for_previous[previous], backward_mean);
      weight *= std::min(1.0F, gain * std::max(forward_means[frame][index], backward_mean));
    }
    successor_means = std::move(means_for_previous);
  }
}

}  // namespace

void assign_reliability_weights(std::span<FrameTrackState> frames, int view_count, double step_seconds,
                                const ViewReliabilityOptions& options) {
  for (int view = 0; view < view_count; ++view) assign_view_weights(frames, view, options);
  smooth_reliability_weights(
      frames, static_cast<float>(std::exp(-step_seconds / options.smoothing_time_constant_seconds)),
      options.smoothing_gain);
}

}  // namespace fanpose
