#include "fanpose/tracking/tracker.h"

#include <algorithm>

namespace fanpose {

TrackedFrame Tracker::track(const MultiViewFrame& frame) {
  std::vector<PersonEstimate> followed =
      source_->follow_tracks(frame, are_stills_ ? std::span<Track>() : tracks_);
  TrackedFrame tracked{frame.frame, frame.timestamp_seconds,
                       policy_->select_people(frame, std::move(followed), tracks_, *source_),
                       source_->take_unmatched()};
  update_tracks(tracked);
  return tracked;
}

void Tracker::update_tracks(TrackedFrame& frame) {
  std::vector<Track> updated;
  for (PersonEstimate& person : frame.people) {
    if (person.id == PersonEstimate::kUntracked) person.id = next_id_++;
    PersonSnapshot snapshot =
        PersonSnapshot::from_estimate(person, frame.frame, frame.timestamp_seconds, skeleton_);
    if (const auto track = std::ranges::find(tracks_, person.id, &Track::get_id); track != tracks_.end()) {
      updated.emplace_back(std::move(*track)).update(std::move(snapshot));
      tracks_.erase(track);
    } else {
      updated.emplace_back(person.id, std::move(snapshot));
    }
  }
  if (policy_->keeps_lost_tracks()) std::ranges::move(tracks_, std::back_inserter(updated));
  tracks_ = std::move(updated);
}

}  // namespace fanpose
