#include "fanpose/tracking/image_observations.h"

#include <algorithm>

#include "fanpose/association/detection_matching.h"
#include "fanpose/association/duplicate_people.h"
#include "fanpose/detection/crop.h"

namespace fanpose {
namespace {

/// Removes the detections of `person`, so that they cannot be matched with other people's into false
/// positives.
void remove_explained_detections(const PersonEstimate& person,
                                 std::span<std::vector<PersonDetection>> detections) {
  // As fractions of the crop's side.
  constexpr double kMaxPelvisDistance = 0.1;
  constexpr double kMaxTopDistance = 0.15;
  for (size_t view = 0; view < detections.size(); ++view) {
    const std::optional<Crop>& crop = person.views[view].crop;
    if (!crop) continue;
    const Vector2d top = crop->centre + crop->to_top / kCropMargin;
    std::erase_if(detections[view], [&](const PersonDetection& detection) {
      return (detection.pelvis - crop->centre).norm() < kMaxPelvisDistance * crop->side() &&
             (detection.top - top).norm() < kMaxTopDistance * crop->side();
    });
  }
}

}  // namespace

std::vector<PersonEstimate> ImageObservationSource::follow_tracks(const MultiViewFrame& frame,
                                                                  std::span<const Track> tracks) {
  std::vector<PersonEstimate> people;
  for (const Track& track : tracks) {
    if (std::optional<PersonEstimate> person =
            crops_.estimate(frame, track.predict_body(frame.timestamp_seconds), HypothesisOrigin::kTrack))
      people.emplace_back(std::move(*person)).id = track.get_id();
  }
  suppress_duplicate_people(people, crops_.estimator.get_skeleton());
  return people;
}

std::vector<PersonEstimate> ImageObservationSource::search_people(const MultiViewFrame& frame,
                                                                  std::vector<PersonEstimate> known_people,
                                                                  const SearchGoal& goal) {
  const Skeleton& skeleton = crops_.estimator.get_skeleton();
  if (goal.reference_body) set_reference_body(*goal.reference_body);
  SearchState state{std::move(known_people), std::vector<std::vector<PersonDetection>>(frame.views.size())};
  for (const PersonEstimate& person : state.people) state.tested_bodies.push_back(person.fit_body(skeleton));

  search_.begin_frame(frame.views);
  for (size_t stage = 0; stage < kSearchStages.size() && !goal.is_met(state.people, stage); ++stage) {
    const bool has_detections = search_.run_stage(frame.views, kSearchStages[stage], state.detections);
    if (has_detections) test_hypotheses(frame, goal.finds_all_people, state);
  }
  suppress_duplicate_people(state.people, skeleton);
  if (goal.is_met(state.people, kSearchStages.size()) || (goal.finds_all_people && !state.people.empty()))
    search_.clear_history();
  return std::move(state.people);
}

void ImageObservationSource::set_reference_body(const BodyHypothesis& body) {
  const std::span<const Camera> cameras = crops_.estimator.get_cameras();
  for (size_t view = 0; view < cameras.size(); ++view)
    search_.set_up_direction(
        view, compute_crop(body, cameras[view]).transform([](const Crop& crop) { return crop.to_top; }));
}

std::optional<BodyHypothesis> ImageObservationSource::find_next_hypothesis(SearchState& state) const {
  for (const PersonEstimate& person : state.people) {
    if (crops_.options.is_well_supported(person.support, std::ssize(person.views)))
      remove_explained_detections(person, state.detections);
  }
  for (const BodyHypothesis& body : match_detections(state.detections, crops_.estimator.get_cameras())) {
    if (std::ranges::none_of(state.tested_bodies,
                             [&](const BodyHypothesis& tested) { return is_same_body(tested, body); }))
      return body;
  }
  return std::nullopt;
}

void ImageObservationSource::test_hypotheses(const MultiViewFrame& frame, bool finds_all_people,
                                             SearchState& state) const {
  const Skeleton& skeleton = crops_.estimator.get_skeleton();
  int attempt_count = 0;
  while (attempt_count < crops_.options.max_hypotheses) {
    const std::optional<BodyHypothesis> body = find_next_hypothesis(state);
    if (!body) return;
    state.tested_bodies.push_back(*body);
    const size_t previous_count = state.people.size();
    if (std::optional<PersonEstimate> person = crops_.estimate(frame, *body, HypothesisOrigin::kSearch)) {
      state.tested_bodies.push_back(person->fit_body(skeleton));
      state.people.push_back(std::move(*person));
      if (finds_all_people) suppress_duplicate_people(state.people, skeleton);
    }
    if (!finds_all_people || state.people.size() <= previous_count) ++attempt_count;
  }
}

}  // namespace fanpose
