#include "fanpose/detection/single_view_tracker.h"

#include <algorithm>
#include <utility>

#include "fanpose/body/pose_2d.h"
#include "fanpose/detection/crop.h"

namespace fanpose {

std::vector<Pose2D> SingleViewTracker::track(const CameraFrame& frame) {
  const std::vector<PersonDetection> previous_people = std::exchange(people_, {});
  poses_.clear();
  add_confirmed_people(frame, previous_people);
  const bool has_lost_everyone = !previous_people.empty() && people_.empty();
  if (has_lost_everyone || frame.timestamp_seconds - last_search_seconds_ >= options_.search_interval_seconds)
    search_for_people(frame);
  return poses_;
}

void SingleViewTracker::add_confirmed_people(const CameraFrame& frame,
                                             std::span<const PersonDetection> detections) {
  const auto is_duplicate = [&](const PersonDetection& detection) {
    return std::ranges::any_of(people_, [&](const PersonDetection& person) {
      return (person.pelvis - detection.pelvis).norm() < options_.duplicate_distance_radii * person.radius();
    });
  };
  for (const PersonDetection& detection : detections) {
    if (people_.size() == options_.max_person_count || is_duplicate(detection)) continue;
    Pose2D pose = detector_.observe_crop(frame, compute_crop(detection)).extract_primary_pose();
    const std::optional<PersonDetection> person = detect_person_from_pose(pose, detector_.skeleton);
    if (!person || person->score < options_.min_mean_score || is_duplicate(*person)) continue;
    people_.push_back(*person);
    poses_.push_back(std::move(pose));
  }
}

void SingleViewTracker::search_for_people(const CameraFrame& frame) {
  last_search_seconds_ = frame.timestamp_seconds;
  search_.begin_frame({&frame, 1});
  for (const SearchStage& stage : kSearchStages) {
    std::vector<PersonDetection> detections;
    search_.run_stage({&frame, 1}, stage, {&detections, 1});
    detections.resize(std::min(detections.size(), 2 * options_.max_person_count));
    add_confirmed_people(frame, detections);
    if (people_.empty()) continue;
    search_.clear_history();
    return;
  }
}

}  // namespace fanpose
