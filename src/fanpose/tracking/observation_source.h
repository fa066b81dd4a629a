#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "fanpose/detection/multi_view_frame.h"
#include "fanpose/scene/frames.h"
#include "fanpose/tracking/track.h"

namespace fanpose {

/// When a search through images may stop. Keypoints are always searched completely.
struct SearchGoal {
  /// Called before each stage, with the people so far and the number of finished stages.
  std::function<bool(std::span<const PersonEstimate> people, size_t stage_count)> is_met;
  /// If true, a hypothesis that finds a new person does not count towards `search.max_hypotheses`.
  bool finds_all_people = false;
  /// Any body in the scene. Its orientation saves searching rotated windows, now and in later frames.
  std::optional<BodyHypothesis> reference_body;
};

/// Turns one frame's images or keypoints into person estimates. For each frame, follow_tracks() comes first.
class ObservationSource {
 public:
  virtual ~ObservationSource() = default;

  /// Returns an estimate, with the track's id, for each of `tracks` that is observed near its prediction.
  virtual std::vector<PersonEstimate> follow_tracks(const MultiViewFrame& frame,
                                                    std::span<const Track> tracks) = 0;

  /// Returns `known_people` and the further people that a search finds. The new ones have the id kUntracked.
  virtual std::vector<PersonEstimate> search_people(const MultiViewFrame& frame,
                                                    std::vector<PersonEstimate> known_people,
                                                    const SearchGoal& goal) = 0;

  /// Returns and forgets the 2D poses that the last search could not match.
  virtual std::vector<UnmatchedObservation> take_unmatched() { return {}; }
};

}  // namespace fanpose
