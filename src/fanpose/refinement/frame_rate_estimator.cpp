#include "fanpose/refinement/frame_rate_estimator.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/median.h"
#include "fanpose/base/sampling.h"
#include "fanpose/body/displacement.h"
#include "fanpose/body/pose_2d.h"
#include "fanpose/timing/camera_clock.h"

namespace fanpose {
namespace {

/// Returns the selected pixels of person `id` in `view`, in statures and with z = 0. It is empty if the
/// person is absent or implausible.
Pose extract_normalized_pose(const TrackedFrame& frame, int id, size_t view, double stature_px,
                             const Skeleton& skeleton) {
  const auto person = std::ranges::find(frame.people, id, &PersonEstimate::id);
  if (person == frame.people.end() ||
      compute_bone_length_excess(person->views[view].extract_primary_pose(), skeleton) > kMaxBoneLengthExcess)
    return {};
  Pose pose(skeleton.size());
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    if (const Candidate* selected = person->views[view].parts[joint].get_selected())
      pose[joint] = Vector3d(selected->pixel.x() / stature_px, selected->pixel.y() / stature_px, 0);
  }
  return pose;
}

double compute_curvature(const Pose& previous, const Pose& current, const Pose& next,
                         double quantile_fraction) {
  std::vector<double> second_differences;
  for (size_t joint = 0; joint < current.size(); ++joint) {
    if (previous[joint] && current[joint] && next[joint])
      second_differences.push_back((*previous[joint] + *next[joint] - 2 * *current[joint]).norm());
  }
  return quantile(std::move(second_differences), quantile_fraction).value_or(0);
}

}  // namespace

void FrameRateEstimator::add_chunk(std::span<const TrackedFrame> frames) {
  for (size_t interval = 0; interval < kIntervalSteps.size() && kIntervalSteps[interval] < frames.size();
       ++interval) {
    for (const size_t frame :
         sample_uniform_indices(frames.size() - kIntervalSteps[interval], options_.samples_per_chunk)) {
      if (interval == 0)
        timestamp_steps_.push_back(frames[frame + 1].timestamp_seconds - frames[frame].timestamp_seconds);
      for (const PersonEstimate& person : frames[frame].people) add_sample(frames, frame, person, interval);
    }
  }
}

void FrameRateEstimator::add_sample(std::span<const TrackedFrame> frames, size_t frame,
                                    const PersonEstimate& person, size_t interval_index) {
  const size_t view = sample_count_++ % person.views.size();
  const std::optional<Crop>& crop = person.views[view].crop;
  if (!crop) return;
  const auto extract_pose = [&](size_t index) {
    return extract_normalized_pose(frames[index], person.id, view, crop->stature_px(), skeleton_);
  };
  const size_t steps = kIntervalSteps[interval_index];
  const Pose current = extract_pose(frame);
  const Pose next = extract_pose(frame + steps);
  const double displacement =
      current.empty() || next.empty() ? INFINITY : compute_median_displacement(current, next);
  if (!std::isfinite(displacement)) return;
  displacements_[interval_index].push_back(displacement);
  if (const Pose previous = frame >= steps ? extract_pose(frame - steps) : Pose(); !previous.empty())
    curvatures_[interval_index].push_back(
        compute_curvature(previous, current, next, options_.curvature_quantile));
}

bool FrameRateEstimator::are_stills(double ray_deviation) const {
  const std::optional<double> one_step = median(displacements_[0]);
  const std::optional<double> four_steps = median(displacements_[2]);
  return !one_step || !four_steps || *one_step > options_.max_motion_displacement ||
         (*one_step >
              std::max(options_.max_noise_displacement, options_.max_noise_deviations * ray_deviation) &&
          *four_steps < options_.min_displacement_growth * *one_step);
}

double FrameRateEstimator::estimate_step_seconds() const {
  // Noise adds the same curvature at every interval, so the shortest interval that clearly exceeds it is
  // used.
  const double noise = median(curvatures_[0]).value_or(0);
  double walk_interval_steps = 0;
  for (size_t interval = 1; interval < kIntervalSteps.size() && !curvatures_[interval].empty(); ++interval) {
    const double curvature =
        std::sqrt(std::max(1e-12, std::pow(median(curvatures_[interval]).value(), 2) - noise * noise));
    walk_interval_steps =
        static_cast<double>(kIntervalSteps[interval]) * std::sqrt(options_.walk_curvature / curvature);
    if (curvature > std::max(options_.walk_curvature, noise)) break;
  }
  return options_.walk_interval_seconds /
         std::clamp(walk_interval_steps, options_.min_walk_interval_steps, options_.max_walk_interval_steps);
}

FrameTiming FrameRateEstimator::estimate_timing(bool has_known_rate, double ray_deviation) const {
  const double timestamp_step = median(timestamp_steps_).value_or(1 / kNominalFrameRateHz);
  const double step_seconds = has_known_rate ? timestamp_step : estimate_step_seconds();
  return {step_seconds / timestamp_step, step_seconds, are_stills(ray_deviation)};
}

}  // namespace fanpose
