#include "fanpose/refinement/root_path.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "fanpose/body/displacement.h"

namespace fanpose {
namespace {

struct ViewSupport {
  double support = 0;
  int observation_index = -1;
};

bool may_be_queried_person(const RootEstimate& person, const RootPathQuery& query) {
  // A person who is alone in the recording may have received a second identity after an absence.
  return person.identity == query.identity || (person.identity < 0 && !person.is_distinct) ||
         (!query.has_other_people && person.identity > query.identity);
}

bool is_available(const FrameTrackState& frame, const RootObservation& observation,
                  const RootPathQuery& query) {
  return observation.identity < 0 && (observation.person_index < 0 ||
                                      may_be_queried_person(frame.people[observation.person_index], query));
}

Ray get_root_ray(const RootObservation& observation, const RootPathQuery& query) {
  return {query.cameras_mm[observation.view].centre(), observation.direction.cast<double>()};
}

/// Returns, for each view, the available observation with the highest reliability times agreement with
/// `centre_mm`.
std::vector<ViewSupport> find_view_supports(const FrameTrackState& frame, const Vector3d& centre_mm,
                                            const RootPathQuery& query) {
  std::vector<ViewSupport> best(query.cameras_mm.size());
  for (int index = 0; index < std::ssize(frame.observations); ++index) {
    const RootObservation& observation = frame.observations[index];
    if (!is_available(frame, observation, query)) continue;
    const Ray ray = get_root_ray(observation, query);
    const double support =
        observation.reliability_weight *
        compute_body_agreement(ray, observation.stature_radians * ray.compute_depth(centre_mm), centre_mm,
                               query.stature_mm, query.options.deviations);
    if (support > best[observation.view].support) best[observation.view] = {support, index};
  }
  return best;
}

/// A possible root position, with the best path that ends at it.
struct ViterbiNode {
  RootPathPoint point;
  double score = 0;
  int predecessor = -1;
  bool continues_segment = false;  ///< there is no break after the predecessor
};

class RootPathSearch {
 public:
  RootPathSearch(std::span<const FrameTrackState> frames, const RootPathQuery& query)
      : frames_(frames), query_(query), options_(query.options) {}

  std::vector<RootPathPoint> find_path() {
    const std::vector<double> distances_seconds = compute_seconds_to_triangulation();
    for (size_t frame = 0; frame < frames_.size(); ++frame) {
      if (distances_seconds[frame] <= query_.refinement.one_view_seconds) add_frame_nodes(frame);
    }

    std::vector<RootPathPoint> path;     // latest first
    std::vector<RootPathPoint> segment;  // likewise
    for (int index = best_node_; index >= 0; index = nodes_[index].predecessor) {
      segment.push_back(nodes_[index].point);
      if (nodes_[index].continues_segment) continue;
      const auto first = std::ranges::find_if(segment, &RootPathPoint::is_triangulated);
      const auto end =
          std::ranges::find_if(segment | std::views::reverse, &RootPathPoint::is_triangulated).base();
      if (first < end) append_segment(query_.has_other_people ? std::span(first, end) : segment, path);
      segment.clear();
    }
    std::ranges::reverse(path);
    return path;
  }

 private:
  [[nodiscard]] double get_interval_seconds(size_t earlier, size_t later) const {
    return frames_[later].timestamp_seconds - frames_[earlier].timestamp_seconds;
  }

  /// Frames that the recording lacks need no interpolation, so only processed frames count as a gap.
  [[nodiscard]] bool can_bridge_gap(size_t earlier, size_t later) const {
    return static_cast<double>(later - earlier - 1) * query_.step_seconds <=
           query_.refinement.max_gap_seconds;
  }

  /// Returns each frame's distance in time to the nearest frame in which the person may have been
  /// triangulated.
  [[nodiscard]] std::vector<double> compute_seconds_to_triangulation() const {
    std::vector<double> seconds(frames_.size(), INFINITY);
    for (size_t frame = 0; frame < seconds.size(); ++frame) {
      if (frame > 0) seconds[frame] = seconds[frame - 1] + get_interval_seconds(frame - 1, frame);
      if (std::ranges::any_of(frames_[frame].people, [&](const RootEstimate& person) {
            return may_be_queried_person(person, query_);
          }))
        seconds[frame] = 0;
    }
    for (size_t frame = seconds.size() - 1; frame > 0; --frame)
      seconds[frame - 1] =
          std::min(seconds[frame - 1], seconds[frame] + get_interval_seconds(frame - 1, frame));
    return seconds;
  }

  [[nodiscard]] double compute_transition_cost(const RootPathPoint& from, const RootPathPoint& to) const {
    const bool are_triangulated = from.is_triangulated && to.is_triangulated;
    const double speed = are_triangulated && to.frame_index == from.frame_index + 1
                             ? kMaxSpeedStaturesPerSecond
                             : options_.run_speed_statures_per_second;
    const double excess = (to.centre_mm - from.centre_mm).norm() / query_.stature_mm -
                          speed * get_interval_seconds(from.frame_index, to.frame_index);
    const double deviation =
        are_triangulated ? options_.triangulated_deviation_statures : options_.single_view_deviation_statures;
    return std::pow(std::max(0.0, excess) / deviation, 2);
  }

  /// Returns the identity's triangulated position, if there is one, and then the best single-view positions.
  [[nodiscard]] std::vector<ViterbiNode> propose_nodes(size_t frame_index) const {
    const FrameTrackState& frame = frames_[frame_index];
    const auto make_node = [&](const Vector3d& centre_mm, bool is_triangulated, double score) {
      for (const ViewSupport& view : find_view_supports(frame, centre_mm, query_)) score += view.support;
      return ViterbiNode{{frame_index, centre_mm, is_triangulated}, score};
    };
    std::vector<ViterbiNode> nodes;
    const auto person = std::ranges::find(frame.people, query_.identity, &RootEstimate::identity);
    const bool is_triangulated = person != frame.people.end();
    if (is_triangulated)
      nodes.push_back(
          make_node(person->centre_mm, true, person->is_persistent ? options_.persistent_bonus : 0));
    for (const RootObservation& observation : frame.observations) {
      if (observation.reliability_weight <= options_.single_view_cost ||
          !is_available(frame, observation, query_))
        continue;
      const Ray ray = get_root_ray(observation, query_);
      const ViterbiNode node =
          make_node(ray.origin + query_.stature_mm / observation.stature_radians * ray.direction, false,
                    -options_.single_view_cost);
      if (!is_triangulated || observation.person_index != person->person_index || node.score > nodes[0].score)
        nodes.push_back(node);
    }
    const auto single_view_nodes = std::span(nodes).subspan(is_triangulated ? 1 : 0);
    std::ranges::stable_sort(single_view_nodes, std::greater(), &ViterbiNode::score);
    nodes.resize(nodes.size() - single_view_nodes.size() +
                 std::min(single_view_nodes.size(), options_.max_single_view_count));
    return nodes;
  }

  /// One Viterbi step, in which a path may also skip frames or break.
  void add_frame_nodes(size_t frame_index) {
    const auto earlier_node_count = static_cast<int>(nodes_.size());
    const int best_earlier_node = best_node_;
    for (ViterbiNode node : propose_nodes(frame_index)) {
      double best_score =
          (best_earlier_node < 0 ? 0 : std::max(0.0, nodes_[best_earlier_node].score)) - options_.break_cost;
      node.predecessor = best_earlier_node;
      for (int index = earlier_node_count - 1;
           index >= 0 && can_bridge_gap(nodes_[index].point.frame_index, frame_index); --index) {
        if (nodes_[index].score <= best_score) continue;
        if (const double score =
                nodes_[index].score - compute_transition_cost(nodes_[index].point, node.point);
            score > best_score) {
          best_score = score;
          node.predecessor = index;
          node.continues_segment = true;
        }
      }
      node.score += best_score;
      nodes_.push_back(node);
      if (best_node_ < 0 || node.score > nodes_[best_node_].score)
        best_node_ = static_cast<int>(nodes_.size()) - 1;
    }
  }

  /// Appends `segment` with its skipped frames interpolated. Both it and `path` have the latest point first.
  void append_segment(std::span<const RootPathPoint> segment, std::vector<RootPathPoint>& path) const {
    path.push_back(segment.front());
    for (const auto& [later, earlier] : segment | std::views::pairwise) {
      for (size_t frame = later.frame_index - 1; frame > earlier.frame_index; --frame) {
        const double fraction = get_interval_seconds(earlier.frame_index, frame) /
                                get_interval_seconds(earlier.frame_index, later.frame_index);
        path.push_back({frame, earlier.centre_mm + fraction * (later.centre_mm - earlier.centre_mm)});
      }
      path.push_back(earlier);
    }
  }

  std::span<const FrameTrackState> frames_;
  const RootPathQuery& query_;
  const RootPathOptions& options_;
  std::vector<ViterbiNode> nodes_;  ///< in order of time
  int best_node_ = -1;
};

}  // namespace

std::vector<RootPathPoint> find_root_path(std::span<const FrameTrackState> frames,
                                          const RootPathQuery& query) {
  return RootPathSearch(frames, query).find_path();
}

void apply_root_path(std::span<const RootPathPoint> path, const RootPathQuery& query,
                     std::span<FrameTrackState> frames) {
  for (const auto& [frame_index, centre_mm, is_triangulated] : path) {
    FrameTrackState& frame = frames[frame_index];
    const auto person = std::ranges::find(frame.people, query.identity, &RootEstimate::identity);
    for (const auto& [support, observation_index] : find_view_supports(frame, centre_mm, query)) {
      if (support < query.options.min_claimed_support) continue;
      RootObservation& observation = frame.observations[observation_index];
      if (is_triangulated && observation.person_index == person->person_index) continue;
      observation.identity = query.identity;
      observation.reliability_weight = static_cast<float>(support);
    }
    for (RootEstimate& other : frame.people) {
      if (!query.has_other_people && other.identity > query.identity) other.identity = -1;
    }
    if (is_triangulated) continue;
    if (person != frame.people.end()) person->identity = -1;
    frame.people.push_back({.centre_mm = centre_mm, .identity = query.identity});
  }
}

}  // namespace fanpose
