#include "fanpose/refinement/track_index.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "fanpose/base/median.h"
#include "fanpose/estimation/pose_mrf.h"
#include "fanpose/estimation/support.h"
#include "fanpose/refinement/root_path.h"
#include "fanpose/refinement/view_reliability.h"

namespace fanpose {
namespace {

/// Whatever makes all views of a real person look unreliable is the person's motion, so the best view gets
/// weight 1.
void normalize_reliability_weights(PersonEstimate& person) {
  const double max_weight = person.get_max_reliability();
  for (ViewObservation& view : person.views)
    view.reliability_weight = view.reliability_weight < max_weight ? view.reliability_weight / max_weight : 1;
}

PersonEstimate make_unobserved_person(const BodyHypothesis& body, double timestamp_seconds, size_t view_count,
                                      size_t joint_count) {
  PersonEstimate person;
  person.views.assign(view_count, {.parts = std::vector<PartObservation>(joint_count),
                                   .timestamp_seconds = timestamp_seconds});
  person.hypothesis = body;
  person.pose.resize(joint_count);
  person.status.resize(joint_count);
  return person;
}

/// Moves each observation that the person's root path claimed out of `frame`, unless the person's own is at
/// least as reliable.
void adopt_claimed_observations(const FrameTrackState& state, TrackedFrame& frame, PersonEstimate& person) {
  for (const RootObservation& observation : state.observations) {
    ViewObservation& view = person.views[observation.view];
    if (observation.identity != person.id ||
        (!view.is_empty() && view.reliability_weight >= observation.reliability_weight))
      continue;
    view = std::move(observation.person_index >= 0
                         ? frame.people[observation.person_index].views[observation.view]
                         : frame.unmatched[observation.unmatched_index].observation);
    view.reliability_weight = observation.reliability_weight;
    view.crop.reset();
    select_primary_candidates({&view, 1});
  }
}

}  // namespace

void TrackIndexBuilder::add_chunk(const TrackedChunk& chunk) {
  std::map<int, size_t> tracklets_by_id;
  const auto get_tracklet_index = [&](const PersonEstimate& person) {
    const auto [entry, is_new] = tracklets_by_id.emplace(person.id, tracklets_.size());
    if (is_new) {
      tracklets_.emplace_back();
      tracklet_samples_.emplace_back();
    }
    return entry->second;
  };

  for (const TrackedFrame& frame : chunk.lead_in) {
    for (const PersonEstimate& person : frame.people) {
      const size_t index = get_tracklet_index(person);
      tracklets_[index].add_lead_in(
          PersonSnapshot::from_estimate(person, frame.frame, frame.timestamp_seconds, skeleton_));
    }
  }
  for (const TrackedFrame& frame : chunk.frames) {
    collector_.add_frame(frame);
    for (const auto& [person_index, person] : frame.people | std::views::enumerate) {
      const size_t index = person_tracklets_.emplace_back(get_tracklet_index(person));
      Tracklet& tracklet = tracklets_[index];
      if (tracklet.all_frames.frame_count % options_.body_sample_stride == 0)
        tracklet_samples_[index].push_back(PoseSample::from_estimate(person, cameras_mm_, skeleton_));
      PersonSnapshot snapshot =
          PersonSnapshot::from_estimate(person, frame.frame, frame.timestamp_seconds, skeleton_);
      const bool is_in_region = options_.region_mm.contains(snapshot.body.centre);
      if (frame.people.size() > 1) ++tracklet.shared_frame_count;
      const auto is_confirmed = [&](const RootObservation& observation) {
        return observation.person_index == person_index &&
               observation.residual_statures < kConfirmingResidualStatures;
      };
      tracklet.add_frame(std::move(snapshot), is_in_region,
                         std::ranges::count_if(collector_.get_last_state().observations, is_confirmed) >= 2);
    }
  }
  first_frame_ = first_frame_.value_or(chunk.frames.front().frame);
  last_frame_ = chunk.frames.back().frame;
  rate_estimator_.add_chunk(chunk.frames);
  index_.chunk_starts.push_back(index_.chunk_starts.back() + chunk.frames.size());
}

TrackIndex TrackIndexBuilder::build() && {
  index_.frames = std::move(collector_).finish();
  std::vector<double> ray_deviations;
  for (const PoseSample& sample : tracklet_samples_ | std::views::join)
    ray_deviations.push_back(sample.ray_deviation_mm / sample.body.stature);
  index_.timing =
      rate_estimator_.estimate_timing(options_.has_known_rate, median(std::move(ray_deviations)).value_or(0));
  index_.is_temporal = options_.refinement.enabled && !index_.timing.are_stills;
  scale_timestamps(index_.timing.time_scale);
  if (index_.frames.size() > 1)
    index_.frame_rate_hz = static_cast<double>(last_frame_ - first_frame_.value()) /
                           (index_.frames.back().timestamp_seconds - index_.frames.front().timestamp_seconds);
  if (options_.has_single_subject) index_.subject_switch_frames = find_subject_switches();
  assign_frame_identities();
  if (index_.is_temporal) {
    assign_reliability_weights(index_.frames, static_cast<int>(cameras_mm_.size()),
                               index_.timing.step_seconds);
    track_roots();
  } else {
    for (FrameTrackState& frame : index_.frames) frame.observations = {};
  }
  index_.other_people_frame_count = std::ranges::count_if(index_.frames, [](const FrameTrackState& frame) {
    return std::ranges::any_of(
        frame.people, [](const RootEstimate& person) { return person.identity < 0 && person.is_distinct; });
  });
  return std::move(index_);
}

void TrackIndexBuilder::scale_timestamps(double factor) {
  for (FrameTrackState& frame : index_.frames) frame.timestamp_seconds *= factor;
  for (Tracklet& tracklet : tracklets_) {
    tracklet.first.timestamp_seconds *= factor;
    tracklet.last.timestamp_seconds *= factor;
    tracklet.velocity /= factor;
    for (FrameSummary* frames : {&tracklet.all_frames, &tracklet.confirmed_frames}) {
      frames->first.timestamp_seconds *= factor;
      frames->last.timestamp_seconds *= factor;
    }
  }
}

std::vector<FrameNumber> TrackIndexBuilder::find_subject_switches() const {
  std::vector<FrameNumber> frames;
  for (const auto& [earlier, later] : tracklets_ | std::views::pairwise) {
    const double distance_mm = (earlier.last.body.centre - later.first.body.centre).norm();
    if (earlier.last.frame == later.first.frame &&
        distance_mm > options_.max_subject_disagreement_statures * earlier.last.body.stature)
      frames.push_back(later.first.frame);
  }
  return frames;
}

void TrackIndexBuilder::assign_frame_identities() {
  const double step_seconds = index_.timing.step_seconds;
  const std::vector<std::optional<int>> identities =
      options_.has_single_subject
          ? std::vector<std::optional<int>>(tracklets_.size(), 0)
          : assign_identities(tracklets_, step_seconds, {options_.max_person_count, !index_.is_temporal});

  std::map<int, std::vector<PoseSample>> samples;
  for (size_t index = 0; index < identities.size(); ++index) {
    if (identities[index] && !tracklet_samples_[index].empty())
      std::ranges::move(tracklet_samples_[index], std::back_inserter(samples[*identities[index]]));
  }
  for (auto& [identity, identity_samples] : samples)
    index_.bodies.emplace(identity, estimate_subject_body(std::move(identity_samples), skeleton_));

  const size_t min_frame_count = options_.min_tracklet_duration.to_frame_count(step_seconds);
  auto tracklet_index = person_tracklets_.begin();
  for (FrameTrackState& frame : index_.frames) {
    for (RootEstimate& person : frame.people) {
      person.identity = identities[*tracklet_index].value_or(-1);
      person.is_persistent = tracklets_[*tracklet_index].all_frames.frame_count >= min_frame_count;
      person.is_distinct =
          std::max(tracklets_[*tracklet_index].shared_frame_count,
                   tracklets_[*tracklet_index].confirmed_frames.frame_count) >= min_frame_count;
      ++tracklet_index;
    }
  }
}

void TrackIndexBuilder::track_roots() {
  std::set<int> distinct_identities;  // -1 stands for all who are not reported
  for (const FrameTrackState& frame : index_.frames) {
    for (const RootEstimate& person : frame.people) {
      if (person.is_distinct) distinct_identities.insert(person.identity);
    }
  }
  for (const auto& [identity, body] : index_.bodies) {
    const RootPathQuery query{
        .identity = identity,
        .stature_mm = body.stature_mm,
        .cameras_mm = cameras_mm_,
        .step_seconds = index_.timing.step_seconds,
        .has_other_people = distinct_identities.size() > distinct_identities.count(identity),
        .refinement = options_.refinement};
    apply_root_path(find_root_path(index_.frames, query), query, index_.frames);
  }
}

TrackedFrame apply_track_index(TrackedFrame frame, size_t frame_index, const TrackIndex& index,
                               size_t view_count, size_t joint_count) {
  frame.for_each_timestamp([&](double& timestamp_seconds) { timestamp_seconds *= index.timing.time_scale; });
  const FrameTrackState& state = index.frames[frame_index];
  TrackedFrame identified{frame.frame, frame.timestamp_seconds};
  for (const RootEstimate& root : state.people) {
    if (root.identity < 0) continue;
    const SubjectBodyModel& body = index.bodies.at(root.identity);
    const bool is_triangulated = root.person_index >= 0;
    PersonEstimate& person = identified.people.emplace_back(
        is_triangulated ? std::move(frame.people[root.person_index])
                        : make_unobserved_person({root.centre_mm, body.up, body.stature_mm},
                                                 frame.timestamp_seconds, view_count, joint_count));
    person.id = root.identity;
    for (const RootObservation& observation : state.observations) {
      if (is_triangulated && observation.person_index == root.person_index)
        person.views[observation.view].reliability_weight = observation.reliability_weight;
    }
    if (root.is_persistent) normalize_reliability_weights(person);
    adopt_claimed_observations(state, frame, person);
  }
  std::ranges::sort(identified.people, {}, &PersonEstimate::id);
  return identified;
}

}  // namespace fanpose
