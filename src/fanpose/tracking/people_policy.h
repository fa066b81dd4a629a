#pragma once

#include <functional>

#include "fanpose/tracking/selection_policy.h"

namespace fanpose {

struct PeoplePolicyOptions {
  int search_interval_frames = 1;  ///< a lost track also starts a search
  /// A search runs the stages that are cheap, and goes on only until it has found enough people.
  size_t cheap_stage_count = 2;
  size_t initial_person_count = 1;  ///< enough in the first frame and in stills; later, one person is
  bool are_stills = false;
  /// At most this many people are kept, 0 meaning all: tracked ones first, then the most visible.
  size_t max_person_count = 0;
  /// If given, people for whom it returns false are dropped.
  std::function<bool(const PersonEstimate&)> is_eligible;
};

/// Tracks several people, and searches for new ones at regular intervals.
class PeoplePolicy : public SelectionPolicy {
 public:
  explicit PeoplePolicy(PeoplePolicyOptions options) : options_(std::move(options)) {}

  std::vector<PersonEstimate> select_people(const MultiViewFrame& frame, std::vector<PersonEstimate> followed,
                                            std::span<const Track> tracks,
                                            ObservationSource& source) override;

 private:
  void select_reported_people(std::vector<PersonEstimate>& people) const;

  PeoplePolicyOptions options_;
  int frame_index_ = 0;
};

}  // namespace fanpose
