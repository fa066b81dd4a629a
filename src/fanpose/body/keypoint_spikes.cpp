#include "fanpose/body/keypoint_spikes.h"

#include <algorithm>
#include <array>
#include <map>

#include <Eigen/Geometry>

#include "fanpose/base/median.h"

namespace fanpose {
namespace {

using PoseWindow = std::array<const Pose2D*, 2 * kSpikeWindowRadius + 1>;

double measure_size_px(const Pose2D& pose) {
  Eigen::AlignedBox2d box;
  for (const Keypoint& point : pose) {
    if (point) box.extend(point.pixel());
  }
  return box.isEmpty() ? 0 : box.diagonal().norm();
}

/// Returns the pose of `frame` with the lowest truncated distance to `pose`, or null.
const Pose2D* find_nearest_pose(const KeypointFrame* frame, const Pose2D& pose, double max_distance_px) {
  if (frame == nullptr || frame->people.empty()) return nullptr;
  if (frame->people.size() == 1) return frame->people.data();
  return &*std::ranges::min_element(frame->people, {}, [&](const Pose2D& other) {
    double sum = 0;
    for (size_t point = 0; point < pose.size(); ++point) {
      if (pose[point])
        sum += other[point]
                   ? std::min(max_distance_px, (other[point].pixel() - pose[point].pixel()).lpNorm<1>())
                   : max_distance_px;
    }
    return sum;
  });
}

struct Neighbour {
  double frame_offset = 0;
  Vector2d offset_px;  ///< from the point in question
};

Vector2d compute_median_vector(std::span<const Vector2d> vectors) {
  std::vector<double> values(vectors.size());
  Vector2d result;
  for (int axis = 0; axis < 2; ++axis) {
    std::ranges::transform(vectors, values.begin(), [&](const Vector2d& vector) { return vector[axis]; });
    std::ranges::sort(values);
    result[axis] = (values[(vectors.size() - 1) / 2] + values[vectors.size() / 2]) / 2;
  }
  return result;
}

/// Fits a line to the neighbours by the Theil-Sen estimator, which tolerates spikes among them.
bool is_off_trend(std::span<const Neighbour> neighbours, double min_distance_px,
                  const SpikeOptions& options) {
  std::vector<Vector2d> vectors;
  for (size_t later = 1; later < neighbours.size(); ++later) {
    for (const Neighbour& earlier : neighbours.first(later))
      vectors.emplace_back((neighbours[later].offset_px - earlier.offset_px) /
                           (neighbours[later].frame_offset - earlier.frame_offset));
  }
  const Vector2d velocity = compute_median_vector(vectors);
  vectors.clear();
  for (const auto& [frame_offset, offset_px] : neighbours)
    vectors.emplace_back(offset_px - frame_offset * velocity);
  const Vector2d trend = compute_median_vector(vectors);
  std::vector<double> deviations;
  deviations.reserve(vectors.size());
  size_t near_count = 0;
  for (size_t index = 0; index < vectors.size(); ++index) {
    deviations.push_back((vectors[index] - trend).norm());
    if (std::abs(neighbours[index].frame_offset) == 1 &&
        vectors[index].norm() < options.min_isolation * trend.norm())
      ++near_count;
  }
  // Neighbours that scatter widely, as in unrelated stills, predict nothing.
  const double deviation_px = median(std::move(deviations)).value();
  return near_count < 2 && deviation_px < 2 * min_distance_px &&
         trend.norm() > std::max(min_distance_px, options.min_distance_deviations * deviation_px);
}

/// Returns the distance of a point in frame `index` from the midpoint of the adjacent frames, if all three
/// have it.
std::optional<double> measure_jitter_px(const PoseWindow& poses, size_t index, size_t point) {
  if (!std::ranges::all_of(std::span(poses).subspan(index - 1, 3),
                           [&](const Pose2D* pose) { return pose != nullptr && (*pose)[point]; }))
    return std::nullopt;
  return (((*poses[index - 1])[point].pixel() + (*poses[index + 1])[point].pixel()) / 2 -
          (*poses[index])[point].pixel())
      .norm();
}

/// Returns a low quantile of all points' jitter, which measures the detector's noise even if many points are
/// spikes.
double estimate_noise_px(const PoseWindow& poses, double quantile_fraction) {
  std::vector<double> jitters;
  for (size_t index = 1; index + 1 < poses.size(); ++index) {
    for (size_t point = 0; point < poses[kSpikeWindowRadius]->size(); ++point) {
      if (const std::optional<double> jitter = measure_jitter_px(poses, index, point))
        jitters.push_back(*jitter);
    }
  }
  return quantile(std::move(jitters), quantile_fraction).value_or(0);
}

bool is_spike(const PoseWindow& poses, size_t point, double min_distance_px, const SpikeOptions& options) {
  constexpr size_t kMinNeighbourCount = 3;
  const Vector2d pixel = (*poses[kSpikeWindowRadius])[point].pixel();
  if (measure_jitter_px(poses, kSpikeWindowRadius, point).value_or(INFINITY) < min_distance_px / 2)
    return false;
  std::vector<Neighbour> neighbours;
  for (size_t index = 0; index < poses.size(); ++index) {
    if (index != kSpikeWindowRadius && poses[index] != nullptr && (*poses[index])[point])
      neighbours.push_back(
          {static_cast<double>(index) - kSpikeWindowRadius, (*poses[index])[point].pixel() - pixel});
  }
  return neighbours.size() >= kMinNeighbourCount && is_off_trend(neighbours, min_distance_px, options);
}

}  // namespace

bool has_smooth_motion(std::span<const std::array<KeypointFrame, 3>> triples, const SpikeOptions& options) {
  std::map<size_t, std::vector<double>> jitters_by_point;
  for (const auto& [previous, current, next] : triples) {
    for (const Pose2D& pose : current.people) {
      const double size_px = measure_size_px(pose);
      const PoseWindow poses = {find_nearest_pose(&previous, pose, size_px / 2), &pose,
                                find_nearest_pose(&next, pose, size_px / 2)};
      for (size_t point = 0; size_px > 0 && point < pose.size(); ++point) {
        if (const std::optional<double> jitter_px = measure_jitter_px(poses, 1, point))
          jitters_by_point[point].push_back(*jitter_px / size_px);
      }
    }
  }
  // Spikes affect all points some of the time, and unrelated poses the limbs all of the time.
  std::vector<double> low_jitters;
  low_jitters.reserve(jitters_by_point.size());
  for (auto& [point, jitters] : jitters_by_point)
    low_jitters.push_back(quantile(std::move(jitters), options.smoothness_quantile).value());
  return quantile(std::move(low_jitters), 0.75).value_or(INFINITY) < options.min_distance_sizes;
}

std::vector<Pose2D> suppress_spikes(std::span<const KeypointFrame* const> window,
                                    const SpikeOptions& options) {
  const std::vector<Pose2D>& people = window[kSpikeWindowRadius]->people;
  std::vector<Pose2D> result = people;
  for (size_t person = 0; person < people.size(); ++person) {
    const Pose2D& pose = people[person];
    const double size_px = measure_size_px(pose);
    PoseWindow poses{};
    for (size_t index = 0; index < poses.size(); ++index)
      poses[index] =
          index == kSpikeWindowRadius ? &pose : find_nearest_pose(window[index], pose, size_px / 2);
    const double min_distance_px = options.min_distance_sizes * size_px;
    std::vector<size_t> spikes;
    for (size_t point = 0; point < pose.size(); ++point) {
      if (pose[point].score > options.spike_score && is_spike(poses, point, min_distance_px, options))
        spikes.push_back(point);
    }
    if (spikes.empty()) continue;
    const double noise_limit_px =
        options.min_distance_noises * estimate_noise_px(poses, options.noise_quantile);
    if (noise_limit_px > min_distance_px)
      std::erase_if(spikes, [&](size_t point) { return !is_spike(poses, point, noise_limit_px, options); });
    // If nearly all points are off, the other frames show someone else.
    if (4 * std::ssize(spikes) > 3 * std::ranges::count_if(pose, &Keypoint::operator bool)) continue;
    for (const size_t point : spikes) result[person][point].score = options.spike_score;
  }
  return result;
}

}  // namespace fanpose
