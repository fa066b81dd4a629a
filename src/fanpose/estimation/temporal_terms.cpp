#include "fanpose/estimation/temporal_terms.h"

#include <algorithm>

#include "fanpose/geometry/triangulation.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {
namespace {

std::optional<Vector2d> interpolate_selection(const AdjacentObservations& adjacent, size_t view, size_t joint,
                                              double timestamp_seconds) {
  if (adjacent.previous == nullptr || adjacent.next == nullptr) return std::nullopt;
  const ViewObservation& previous = adjacent.previous->views[view];
  const ViewObservation& next = adjacent.next->views[view];
  const Candidate* start = previous.parts[joint].get_selected();
  const Candidate* end = next.parts[joint].get_selected();
  if (start == nullptr || end == nullptr) return std::nullopt;
  const double fraction = (timestamp_seconds - previous.timestamp_seconds) /
                          (next.timestamp_seconds - previous.timestamp_seconds);
  return start->pixel + fraction * (end->pixel - start->pixel);
}

std::optional<Vector2d> project_from_other_views(const PersonObservation& person,
                                                 std::span<const Camera> cameras, size_t view, size_t joint) {
  const auto point =
      triangulate_point(collect_joint_rays(person.views, cameras, joint, {.excluded_view = view}));
  return point ? cameras[view].project(*point) : std::nullopt;
}

}  // namespace

void add_interpolated_candidates(PersonEstimate& person, const AdjacentObservations& adjacent,
                                 std::span<const Camera> cameras, const GraphOptions& options) {
  for (size_t view = 0; view < cameras.size(); ++view) {
    ViewObservation& observation = person.views[view];
    if (!observation.crop || observation.is_empty()) continue;
    const double min_distance_px = options.epipolar_scale * observation.crop->side();
    for (size_t joint = 0; joint < observation.parts.size(); ++joint) {
      std::vector<Candidate>& candidates = observation.parts[joint].candidates;
      const auto is_new_position = [&](const std::optional<Vector2d>& pixel) {
        return pixel && std::ranges::none_of(candidates, [&](const Candidate& candidate) {
                 return (candidate.pixel - *pixel).norm() < min_distance_px;
               });
      };
      if (!person.pose[joint] || !is_new_position(cameras[view].project(*person.pose[joint]))) continue;
      for (const std::optional<Vector2d>& pixel :
           {interpolate_selection(adjacent, view, joint, observation.timestamp_seconds),
            project_from_other_views(person, cameras, view, joint)}) {
        if (is_new_position(pixel) && cameras[view].ray_through(*pixel))
          candidates.push_back({.pixel = *pixel, .is_synthetic = true});
      }
    }
  }
}

void add_temporal_costs(PersonEstimate& person, std::span<const Camera> cameras,
                        const GraphOptions& options) {
  const CauchyLoss loss = CauchyLoss::from_deviation(options.epipolar_scale * person.hypothesis.stature);
  for (size_t view = 0; view < cameras.size(); ++view) {
    for (size_t joint = 0; joint < person.pose.size(); ++joint) {
      if (!person.pose[joint]) continue;
      for (Candidate& candidate : person.views[view].parts[joint].candidates) {
        const double squared_distance =
            cameras[view].ray_through(candidate.pixel).value().compute_squared_distance(*person.pose[joint]);
        candidate.cost +=
            options.temporal_weight * std::min(options.epipolar_limit, loss.compute_cost(squared_distance));
      }
    }
  }
}

}  // namespace fanpose
