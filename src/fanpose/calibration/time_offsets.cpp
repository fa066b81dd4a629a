#include "fanpose/calibration/time_offsets.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "fanpose/base/median.h"
#include "fanpose/body/pose_2d.h"
#include "fanpose/calibration/offset_cost.h"
#include "fanpose/calibration/rig_residuals.h"

namespace fanpose {
namespace {

/// Coordinate descent on the views' offsets.
class OffsetSearch {
 public:
  OffsetSearch(std::span<const PoseRaysByFrame> views, std::span<const Camera> cameras,
               FrameNumber frame_stride, const TimeOffsetOptions& options)
      : options_(options), steps_(views.size()) {
    for (size_t second = 1; second < views.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        if (std::min(second - first, first + views.size() - second) > options.neighbour_count) continue;
        OffsetCost cost(views[first], views[second], cameras[second].centre() - cameras[first].centre(),
                        frame_stride, options);
        if (std::isfinite(cost.evaluate(0))) pairs_.emplace_back(first, second, std::move(cost));
      }
    }
  }

  /// Optimizes the offset of `view` against the first `view_count` views, by a coarse scan between two local
  /// descents.
  void optimize_view(size_t view, size_t view_count) {
    FrameNumber& best = steps_[view];
    const auto try_steps = [&](FrameNumber steps) {
      const bool is_better = compute_cost(view, steps, view_count) < compute_cost(view, best, view_count);
      if (is_better) best = steps;
      return is_better;
    };
    while (try_steps(best - 1) || try_steps(best + 1)) continue;
    for (FrameNumber steps = -options_.max_steps; steps <= options_.max_steps; steps += options_.coarse_steps)
      try_steps(steps);
    while (try_steps(best - 1) || try_steps(best + 1)) continue;
  }

  /// Returns the vertex of the parabola through the three costs around the offset of `view`.
  double interpolate_steps(size_t view) {
    const auto evaluate = [&](FrameNumber change) {
      return compute_cost(view, steps_[view] + change, steps_.size());
    };
    const double curvature = evaluate(-1) + evaluate(1) - 2 * evaluate(0);
    const double fraction =
        std::isfinite(curvature) && curvature > 0 ? (evaluate(-1) - evaluate(1)) / (2 * curvature) : 0;
    return static_cast<double>(steps_[view]) + std::clamp(fraction, -0.49, 0.49);
  }

  /// Returns the cost of the pairs of `view`, relative to their cost without offsets.
  double compute_error_fraction(size_t view) {
    double initial_cost = 0;
    for (auto& [first, second, cost] : pairs_)
      initial_cost += first == view || second == view ? cost.evaluate(0) : 0;
    return initial_cost > 0 ? compute_cost(view, steps_[view], steps_.size()) / initial_cost : 1;
  }

 private:
  double compute_cost(size_t view, FrameNumber steps, size_t view_count) {
    double sum = 0;
    for (auto& [first, second, cost] : pairs_) {
      if (second == view && first < view_count) sum += cost.evaluate(steps - steps_[first]);
      if (first == view && second < view_count) sum += cost.evaluate(steps_[second] - steps);
    }
    return sum;
  }

  const TimeOffsetOptions& options_;
  std::vector<FrameNumber> steps_;
  std::vector<std::tuple<size_t, size_t, OffsetCost>> pairs_;
};

/// Implausible poses are dropped: if a detector fails in half of a recording, some wrong offset would align
/// the good halves of two views.
PoseRaysByFrame collect_plausible_poses(const DetectionsByView::value_type& detections, const Camera& camera,
                                        const Skeleton& skeleton, std::optional<Side> excluded_side) {
  PoseRaysByFrame frames;
  for (auto [frame, poses] : detections) {
    std::erase_if(poses, [&](const Pose2D& pose) {
      return compute_bone_length_excess(pose, skeleton) > kMaxBoneLengthExcess;
    });
    std::vector<PoseRays> selected = select_visible_poses(poses, camera, skeleton);
    for (int joint = 0; excluded_side && joint < skeleton.size(); ++joint) {
      if (skeleton.joints[joint].side() != excluded_side) continue;
      for (PoseRays& pose : selected) pose.rays[joint].reset();
    }
    if (!selected.empty()) frames.emplace(frame, std::move(selected));
  }
  return frames;
}

/// Returns the median of the largest group of offsets that lie within `tolerance` of one of them.
double find_reference_offset(const std::vector<double>& offsets, double tolerance) {
  std::vector<double> largest_group;
  for (const double centre : offsets) {
    std::vector<double> group = offsets;
    std::erase_if(group, [&](double offset) { return std::abs(offset - centre) > tolerance; });
    if (group.size() > largest_group.size()) largest_group = std::move(group);
  }
  return median(std::move(largest_group)).value();
}

}  // namespace

std::vector<FrameNumber> estimate_time_offsets(const DetectionsByView& detections,
                                               std::span<const Camera> cameras, const Skeleton& skeleton,
                                               const TimeOffsetOptions& options) {
  const size_t view_count = cameras.size();
  std::vector<PoseRaysByFrame> views(view_count);
  for (size_t view = 0; view < view_count; ++view)
    views[view] = collect_plausible_poses(detections[view], cameras[view], skeleton, options.excluded_side);

  const FrameNumber frame_stride = compute_frame_stride(detections);
  OffsetSearch search(views, cameras, frame_stride, options);
  for (size_t view = 1; view < view_count; ++view) search.optimize_view(view, view);
  for (size_t step = 0; step < 2 * view_count; ++step) search.optimize_view(step % view_count, view_count);

  std::vector<double> fractional_offsets(view_count);
  for (size_t view = 0; view < view_count; ++view)
    fractional_offsets[view] = search.interpolate_steps(view) * static_cast<double>(frame_stride);
  const double reference = find_reference_offset(fractional_offsets, options.synchronized_frames);
  std::vector<FrameNumber> offsets(view_count);
  for (size_t view = 0; view < view_count; ++view) {
    if (search.compute_error_fraction(view) < options.max_error_fraction)
      offsets[view] = std::llround(fractional_offsets[view] - reference);
  }
  return offsets;
}

}  // namespace fanpose
