#pragma once

#include "fanpose/detection/staged_search.h"
#include "fanpose/tracking/crop_estimator.h"
#include "fanpose/tracking/observation_source.h"

namespace fanpose {

/// Observes people in images: tracked ones in crops at their predictions, and new ones through a staged
/// search.
class ImageObservationSource : public ObservationSource {
 public:
  explicit ImageObservationSource(const CropEstimator& crops)
      : crops_(crops), search_(crops.detector.image_detector, crops.estimator.get_cameras().size()) {}

  std::vector<PersonEstimate> follow_tracks(const MultiViewFrame& frame,
                                            std::span<const Track> tracks) override;
  std::vector<PersonEstimate> search_people(const MultiViewFrame& frame,
                                            std::vector<PersonEstimate> known_people,
                                            const SearchGoal& goal) override;

 private:
  struct SearchState {
    std::vector<PersonEstimate> people;
    std::vector<std::vector<PersonDetection>> detections;  ///< by view
    std::vector<BodyHypothesis> tested_bodies;
  };

  void set_reference_body(const BodyHypothesis& body);
  /// Returns the best hypothesis of the unexplained detections that has not been tested.
  [[nodiscard]] std::optional<BodyHypothesis> find_next_hypothesis(SearchState& state) const;
  void test_hypotheses(const MultiViewFrame& frame, bool finds_all_people, SearchState& state) const;

  CropEstimator crops_;
  StagedSearch search_;
};

}  // namespace fanpose
