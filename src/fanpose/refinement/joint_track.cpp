#include "fanpose/refinement/joint_track.h"

#include <algorithm>

#include "fanpose/refinement/view_reliability.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {

JointTrack::JointTrack(std::span<PersonEstimate* const> people, std::span<const double> timestamps_seconds,
                       int joint, std::span<const Camera> cameras_mm, double max_gap_seconds)
    : path_mm(people.size()), priors(people.size()), status(people.size()) {
  const auto is_reliable_selection = [&](const ViewObservation& view) {
    return view.reliability_weight >= kMinReliableWeight && view.parts[joint].get_selected() != nullptr;
  };
  rays.reserve(people.size() * cameras_mm.size());
  std::optional<size_t> last_observed;
  for (size_t frame = 0; frame < people.size(); ++frame) {
    rays.append_range(collect_joint_rays(people[frame]->views, cameras_mm, joint, {kGuessScore}));
    ray_starts.push_back(rays.size());
    if (get_rays(frame).empty()) continue;
    status[frame] = std::ranges::count_if(people[frame]->views, is_reliable_selection) >= 2
                        ? JointStatus::kSeen
                        : JointStatus::kInferred;
    if (last_observed && timestamps_seconds[frame] - timestamps_seconds[*last_observed] <= max_gap_seconds)
      std::ranges::fill(std::span(status).subspan(*last_observed + 1, frame - *last_observed - 1),
                        JointStatus::kInferred);
    last_observed = frame;
  }
}

}  // namespace fanpose
