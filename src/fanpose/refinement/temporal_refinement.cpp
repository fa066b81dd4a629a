#include "fanpose/refinement/temporal_refinement.h"

#include <algorithm>

#include "fanpose/body/displacement.h"
#include "fanpose/detection/crop.h"
#include "fanpose/estimation/temporal_terms.h"
#include "fanpose/refinement/position_variance.h"
#include "fanpose/refinement/shared_detections.h"
#include "fanpose/refinement/track_fit.h"

namespace fanpose {
namespace {

/// One person in consecutive frames with continuous motion.
struct TrackSegment {
  const SubjectBodyModel* body = nullptr;
  std::vector<PersonEstimate*> people;
  std::vector<double> timestamps_seconds;
  size_t last_frame_index = 0;
};

bool is_continuous(const TrackSegment& segment, const PersonEstimate& person, double timestamp_seconds,
                   int root, const TemporalModel& model) {
  const Pose& previous = segment.people.back()->pose;
  if (!previous[root] || !person.pose[root]) return true;
  const double max_statures =
      model.max_jump_statures +
      kMaxSpeedStaturesPerSecond * (timestamp_seconds - segment.timestamps_seconds.back());
  return compute_median_displacement(previous, person.pose) <= max_statures * segment.body->stature_mm;
}

std::vector<TrackSegment> split_into_segments(std::span<TrackedFrame> frames, int root,
                                              const TemporalModel& model) {
  std::vector<TrackSegment> segments;
  std::map<int, size_t> latest_segments;  // by identity
  for (size_t index = 0; index < frames.size(); ++index) {
    const double timestamp_seconds = frames[index].timestamp_seconds;
    for (PersonEstimate& person : frames[index].people) {
      const auto [entry, is_new] = latest_segments.try_emplace(person.id);
      if (is_new || segments[entry->second].last_frame_index + 1 != index ||
          !is_continuous(segments[entry->second], person, timestamp_seconds, root, model)) {
        entry->second = segments.size();
        segments.push_back({&model.bodies.at(person.id)});
      }
      TrackSegment& segment = segments[entry->second];
      segment.people.push_back(&person);
      segment.timestamps_seconds.push_back(timestamp_seconds);
      segment.last_frame_index = index;
    }
  }
  std::erase_if(segments, [&](const TrackSegment& segment) {
    return segment.people.size() < model.min_segment_frame_count;
  });
  return segments;
}

void solve_with_temporal_terms(const TrackSegment& segment, const PersonEstimator& estimator) {
  const GraphOptions& options = estimator.get_options().graph;
  const std::span<const Camera> cameras = estimator.get_cameras();
  for (size_t index = 0; index < segment.people.size(); ++index) {
    PersonEstimate& person = *segment.people[index];
    person.hypothesis = person.fit_body(estimator.get_skeleton());
    person.hypothesis.stature = segment.body->stature_mm;
    for (size_t view = 0; view < cameras.size(); ++view) {
      ViewObservation& observation = person.views[view];
      if (!observation.crop && !observation.is_empty())
        observation.crop = compute_crop(person.hypothesis, cameras[view]);
    }
    const AdjacentObservations adjacent{
        index > 0 ? segment.people[index - 1] : nullptr,
        index + 1 < segment.people.size() ? segment.people[index + 1] : nullptr};
    add_interpolated_candidates(person, adjacent, cameras, options);
    compute_unary_costs(person.views, options);
    add_temporal_costs(person, cameras, options);
  }
  // A second loop, so that every interpolation above uses the first solve's selections.
  for (PersonEstimate* person : segment.people) estimator.reselect_candidates(*person);
}

}  // namespace

void refine_tracks(std::span<TrackedFrame> frames, const PersonEstimator& estimator,
                   const TemporalModel& model) {
  const Skeleton& skeleton = estimator.get_skeleton();
  const std::vector<TrackSegment> segments = split_into_segments(frames, skeleton.spine_base, model);
  const auto fit_segment = [&](const TrackSegment& segment) {
    fit_track(segment.people, segment.timestamps_seconds,
              {estimator.get_cameras(), skeleton, *segment.body, model.refinement,
               estimator.get_options().loss_scale_statures});
  };
  for (const TrackSegment& segment : segments) {
    fit_segment(segment);
    solve_with_temporal_terms(segment, estimator);
  }
  for (TrackedFrame& frame : frames) resolve_shared_detections(frame.people, estimator);
  for (const TrackSegment& segment : segments) {
    fit_segment(segment);
    compute_position_variances(segment.people, segment.timestamps_seconds, estimator.get_cameras(), skeleton,
                               *segment.body);
  }

  for (TrackedFrame& frame : frames)
    std::erase_if(frame.people, [](const PersonEstimate& person) {
      return std::ranges::none_of(person.pose, &std::optional<Vector3d>::has_value);
    });
}

}  // namespace fanpose
