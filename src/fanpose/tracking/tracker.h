#pragma once

#include <memory>
#include <vector>

#include "fanpose/tracking/selection_policy.h"

namespace fanpose {

/// The online tracker: predicts, observes, associates and updates, one frame at a time.
class Tracker {
 public:
  /// With `are_stills`, no frame is predicted from the one before.
  Tracker(std::unique_ptr<ObservationSource> source, std::unique_ptr<SelectionPolicy> policy,
          const Skeleton& skeleton, bool are_stills)
      : source_(std::move(source)),
        policy_(std::move(policy)),
        skeleton_(skeleton),
        are_stills_(are_stills) {}

  /// Frames must come in order of time. A person keeps an id for as long as the track lives.
  TrackedFrame track(const MultiViewFrame& frame);

 private:
  /// Updates or starts a track for each person, and assigns the ids of new tracks.
  void update_tracks(TrackedFrame& frame);

  std::unique_ptr<ObservationSource> source_;
  std::unique_ptr<SelectionPolicy> policy_;
  const Skeleton& skeleton_;
  bool are_stills_;
  std::vector<Track> tracks_;
  int next_id_ = 0;
};

}  // namespace fanpose
