#pragma once

#include <span>
#include <vector>

#include "fanpose/tracking/observation_source.h"

namespace fanpose {

/// Decides when to search for people, and which of them to track.
class SelectionPolicy {
 public:
  virtual ~SelectionPolicy() = default;

  /// Returns the people of `frame`. `followed` are those whom `source` found at the predictions of `tracks`.
  virtual std::vector<PersonEstimate> select_people(const MultiViewFrame& frame,
                                                    std::vector<PersonEstimate> followed,
                                                    std::span<const Track> tracks,
                                                    ObservationSource& source) = 0;

  /// Returns whether a track stays alive through frames in which its person is not found.
  [[nodiscard]] virtual bool keeps_lost_tracks() const { return false; }
};

}  // namespace fanpose
