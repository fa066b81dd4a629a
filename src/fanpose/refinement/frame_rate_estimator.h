#pragma once

#include <array>
#include <span>
#include <vector>

#include "fanpose/scene/frames.h"

namespace fanpose {

struct FrameTiming {
  double time_scale = 1;    ///< converts the tracker's timestamps to seconds; 1 if its frame rate was known
  double step_seconds = 0;  ///< the median interval between processed frames, after that conversion
  bool are_stills = false;  ///< the frames are unrelated images
};

/// Lengths are in statures in the image. The defaults were measured on HumanEva's walks, so an estimated rate
/// is the one at which the motion is as brisk as a walk.
struct FrameRateOptions {
  size_t samples_per_chunk = 16;
  double max_noise_displacement = 0.025;  ///< per frame; this much can be detector noise
  double max_noise_deviations = 2.5;      ///< or this many of its standard deviations; white noise gives 1.7
  double max_motion_displacement = 0.3;   ///< per frame; more means stills
  double min_displacement_growth = 1.5;   ///< from one frame to four; less means stills
  double curvature_quantile = 0.85;       ///< over the joints, which selects the hands and feet
  double walk_curvature = 0.07;  ///< the second difference of those joints over `walk_interval_seconds`
  double walk_interval_seconds = 0.15;
  double min_walk_interval_steps = 0.5;  ///< limits on how many frame steps that interval spans
  double max_walk_interval_steps = 12;
};

/// Detects stills, and estimates the frame rate from the motion of 2D poses, which has no depth error.
class FrameRateEstimator {
 public:
  explicit FrameRateEstimator(const Skeleton& skeleton, const FrameRateOptions& options = {})
      : skeleton_(skeleton), options_(options) {}

  /// `frames` are consecutive, and each person keeps an id through them.
  void add_chunk(std::span<const TrackedFrame> frames);
  /// `ray_deviation` is the detector's noise in statures, as measured between the views.
  [[nodiscard]] FrameTiming estimate_timing(bool has_known_rate, double ray_deviation = 0) const;

 private:
  static constexpr std::array<size_t, 5> kIntervalSteps = {1, 2, 4, 8, 16};

  void add_sample(std::span<const TrackedFrame> frames, size_t frame, const PersonEstimate& person,
                  size_t interval_index);
  [[nodiscard]] bool are_stills(double ray_deviation) const;
  [[nodiscard]] double estimate_step_seconds() const;

  const Skeleton& skeleton_;
  FrameRateOptions options_;
  std::array<std::vector<double>, kIntervalSteps.size()> displacements_;
  std::array<std::vector<double>, kIntervalSteps.size()> curvatures_;
  std::vector<double> timestamp_steps_;
  size_t sample_count_ = 0;  ///< selects the view of the next sample
};

}  // namespace fanpose
