#include "fanpose/tracking/keypoint_observations.h"

#include <algorithm>

#include "fanpose/association/assignment.h"
#include "fanpose/body/pose_2d.h"
#include "fanpose/detection/crop.h"
#include "fanpose/estimation/support.h"

namespace fanpose {

std::vector<PersonEstimate> KeypointObservationSource::follow_tracks(const MultiViewFrame& frame,
                                                                     std::span<const Track> tracks) {
  unassigned_ = UnassignedPoses(frame, regressors_, estimator_.get_cameras(), estimator_.get_skeleton());
  std::vector<CrossViewMatch> matches = assign_detections_to_tracks(frame, tracks);
  std::vector<PersonEstimate> people;
  for (size_t track = 0; track < tracks.size(); ++track) {
    if (std::optional<PersonEstimate> person = estimate_person(frame, matches[track])) {
      people.emplace_back(std::move(*person)).id = tracks[track].get_id();
    } else {
      std::ranges::fill(matches[track], nullptr);
    }
  }
  unassigned_.remove(matches);
  return people;
}

std::vector<PersonEstimate> KeypointObservationSource::search_people(const MultiViewFrame& frame,
                                                                     std::vector<PersonEstimate> known_people,
                                                                     const SearchGoal& /*goal*/) {
  // The best match goes first, since a pose can fit several others. A match that lost a pose to a better one
  // is computed again in the next round.
  while (!unassigned_.is_empty()) {
    std::vector<CrossViewMatch> used;
    for (const auto& [seed_view, match, score] :
         rank_matches(unassigned_.get_poses(), estimator_.get_skeleton())) {
      if (std::ranges::any_of(used, [&](const CrossViewMatch& other) { return share_pose(match, other); }))
        continue;
      if (std::optional<PersonEstimate> person = estimate_person(frame, match)) {
        known_people.push_back(std::move(*person));
        used.push_back(match);
      } else {
        // Only the seed is removed, since the other poses may belong to a real person.
        used.emplace_back(match.size())[seed_view] = match[seed_view];
        unmatched_.push_back(
            {static_cast<int>(seed_view), observe_pose(frame, seed_view, *match[seed_view])});
      }
    }
    unassigned_.remove(used);
  }
  return known_people;
}

std::vector<CrossViewMatch> KeypointObservationSource::assign_detections_to_tracks(
    const MultiViewFrame& frame, std::span<const Track> tracks) const {
  std::vector<CrossViewMatch> matches(tracks.size(), CrossViewMatch(frame.views.size()));
  for (size_t view = 0; view < frame.views.size(); ++view) {
    const std::vector<PoseRays>& poses = unassigned_.get_poses()[view];
    const double timestamp_seconds = frame.views[view].timestamp_seconds;
    std::vector<Assignment> candidates;
    for (size_t track = 0; track < tracks.size(); ++track) {
      const Pose prediction = tracks[track].predict_pose(timestamp_seconds);
      const double interval_seconds = timestamp_seconds - tracks[track].get_last_snapshot().timestamp_seconds;
      const double gate =
          std::min(options_.max_gate_statures,
                   options_.gate_statures + options_.gate_speed_statures_per_second * interval_seconds);
      for (size_t pose = 0; pose < poses.size(); ++pose) {
        const std::optional<double> residual =
            poses[pose].compute_mean_residual(prediction, tracks[track].get_last_snapshot().body.stature,
                                              estimator_.get_skeleton(), options_.side_swap_cost_statures);
        if (residual && *residual < gate) candidates.push_back({*residual, track, pose});
      }
    }
    for (const auto& [residual, track, pose] : assign_greedily(std::move(candidates)))
      matches[track][view] = &poses[pose];
  }
  return matches;
}

ViewObservation KeypointObservationSource::observe_pose(const MultiViewFrame& frame, size_t view,
                                                        const PoseRays& pose) const {
  const Camera& camera = estimator_.get_cameras()[view];
  return {.parts = extract_keypoint_candidates(
              frame.views[view].keypoints, unassigned_.get_person_index(view, pose),
              [&](const Vector2d& pixel) { return camera.ray_through(pixel).has_value(); }, regressors_[view],
              estimator_.get_skeleton(), options_.candidates),
          .timestamp_seconds = frame.views[view].timestamp_seconds};
}

// A detector that finds nobody may output a pose in the centre of the image, and such false positives nearly
// intersect where the cameras point.
bool KeypointObservationSource::has_two_view_support(const PersonEstimate& person,
                                                     const CrossViewMatch& match) const {
  const Skeleton& skeleton = estimator_.get_skeleton();
  const bool has_human_proportions =
      compute_proportion_error(person.pose, skeleton) < options_.max_proportion_error;
  int confirming_count = 0;
  for (size_t view = 0; view < match.size() && confirming_count < 2; ++view) {
    if (match[view] != nullptr &&
        ((has_human_proportions && match[view]
                                           ->compute_mean_residual(person.pose, person.hypothesis.stature,
                                                                   skeleton, options_.side_swap_cost_statures)
                                           .value_or(INFINITY) < kConfirmingResidualStatures) ||
         compute_bone_length_excess(person.views[view].extract_primary_pose(), skeleton) <
             kMaxBoneLengthExcess))
      ++confirming_count;
  }
  return confirming_count >= 2;
}

std::optional<PersonEstimate> KeypointObservationSource::estimate_person(const MultiViewFrame& frame,
                                                                         const CrossViewMatch& match) const {
  const Skeleton& skeleton = estimator_.get_skeleton();
  const std::optional<BodyHypothesis> body =
      fit_partial_body(triangulate_pose_linear(match, skeleton.size()), skeleton);
  if (!body) return std::nullopt;
  std::vector<ViewObservation> views = frame.make_empty_observations(skeleton.size());
  for (size_t view = 0; view < views.size(); ++view) {
    if (match[view] == nullptr) continue;
    views[view] = observe_pose(frame, view, *match[view]);
    views[view].crop = compute_crop(*body, estimator_.get_cameras()[view]);
  }
  std::optional<PersonEstimate> person = estimator_.estimate({std::move(views), *body});
  if (!person || person->support < options_.min_support || !has_two_view_support(*person, match))
    return std::nullopt;
  return person;
}

}  // namespace fanpose
