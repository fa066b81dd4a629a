#include "fanpose/association/tracklets.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "fanpose/association/assignment.h"
#include "fanpose/association/residuals.h"
#include "fanpose/body/displacement.h"

namespace fanpose {
namespace {

/// Negative if the lead-in of `later` overlaps `earlier`.
double compute_gap_seconds(const Tracklet& earlier, const Tracklet& later) {
  return later.first.timestamp_seconds - earlier.last.timestamp_seconds;
}

double compute_link_cost(const Tracklet& earlier, const Tracklet& later, const TrackletLinkOptions& options) {
  const double gap_seconds = std::max(0.0, compute_gap_seconds(earlier, later));
  const double stature = earlier.all_frames.get_mean_stature();
  double displacement_sum = 0;
  double predicted_sum = 0;
  int joint_count = 0;
  for (size_t joint = 0; joint < earlier.last.pose.size(); ++joint) {
    if (!earlier.last.pose[joint] || !later.first.pose[joint]) continue;
    const Vector3d displacement = *later.first.pose[joint] - *earlier.last.pose[joint];
    displacement_sum += displacement.norm() / stature;
    predicted_sum += (displacement - gap_seconds * earlier.velocity).norm() / stature;
    ++joint_count;
  }
  const double max_displacement =
      options.position_tolerance_statures + options.speed_statures_per_second * gap_seconds;
  const double position_cost =
      joint_count > 0 ? std::min(displacement_sum, predicted_sum) / joint_count / max_displacement : 1;
  const double scale_cost =
      std::max(0.0, std::abs(compute_scale_residual(later.all_frames.get_mean_stature(), stature)) -
                        options.scale_tolerance);
  const double color_distance =
      earlier.last.colors.empty() ? 0
                                  : std::min(options.max_color_distance,
                                             compute_color_distance(earlier.last.colors, later.first.colors));
  return position_cost + options.cost_per_second * gap_seconds + scale_cost +
         options.color_weight * color_distance;
}

}  // namespace

void FrameSummary::append(const FrameSummary& later) {
  if (later.frame_count == 0) return;
  if (frame_count == 0) first = later.first;
  last = later.last;
  frame_count += later.frame_count;
  stature_sum += later.stature_sum;
  squared_stature_sum += later.squared_stature_sum;
}

double FrameSummary::compute_stature_variation() const {
  return std::sqrt(std::max(
      0.0, squared_stature_sum / static_cast<double>(frame_count) / std::pow(get_mean_stature(), 2) - 1));
}

void Tracklet::add_frame(PersonSnapshot snapshot, bool is_in_region, bool is_confirmed) {
  if (!last.pose.empty())
    velocity = filter_velocity(velocity, snapshot.body.centre - last.body.centre,
                               snapshot.timestamp_seconds - last.timestamp_seconds, snapshot.body.stature);
  last = std::move(snapshot);
  if (first.pose.empty()) first = last;
  if (all_frames.frame_count == 0) start_frame = last.frame;
  const FrameSummary::Position position{last.timestamp_seconds, last.body.centre};
  const FrameSummary frame{1, last.body.stature, last.body.stature * last.body.stature, position, position};
  all_frames.append(frame);
  if (is_confirmed) confirmed_frames.append(frame);
  if (is_in_region) visibility_sum += last.visibility_score;
}

std::vector<TrackletChain> link_tracklets(std::span<const Tracklet> tracklets,
                                          const TrackletLinkOptions& options) {
  std::multimap<FrameNumber, size_t> by_start_frame;
  for (size_t index = 0; index < tracklets.size(); ++index) {
    if (tracklets[index].all_frames.frame_count > 0)
      by_start_frame.emplace(tracklets[index].start_frame, index);
  }

  std::vector<Assignment> candidates;
  for (const auto& [start_frame, earlier] : by_start_frame) {
    for (auto entry = by_start_frame.upper_bound(tracklets[earlier].last.frame);
         entry != by_start_frame.end(); ++entry) {
      const size_t later = entry->second;
      if (compute_gap_seconds(tracklets[earlier], tracklets[later]) > options.max_gap_seconds) break;
      if (const double cost = compute_link_cost(tracklets[earlier], tracklets[later], options); cost < 1)
        candidates.push_back({cost, earlier, later});
    }
  }
  std::vector<std::optional<size_t>> successors(tracklets.size());
  std::vector<bool> has_predecessor(tracklets.size());
  for (const auto& [cost, earlier, later] : assign_greedily(std::move(candidates))) {
    successors[earlier] = later;
    has_predecessor[later] = true;
  }

  std::vector<TrackletChain> chains;
  for (const auto& [start_frame, head] : by_start_frame) {
    if (has_predecessor[head]) continue;
    TrackletChain& chain = chains.emplace_back();
    for (std::optional<size_t> index = head; index; index = successors[*index]) {
      chain.tracklets.push_back(*index);
      chain.all_frames.append(tracklets[*index].all_frames);
      chain.confirmed_frames.append(tracklets[*index].confirmed_frames);
      chain.visibility_sum += tracklets[*index].visibility_sum;
    }
  }
  std::ranges::stable_sort(chains, std::greater(), &TrackletChain::visibility_sum);
  return chains;
}

}  // namespace fanpose
