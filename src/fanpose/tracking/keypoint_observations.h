#pragma once

#include <span>
#include <utility>

#include "fanpose/detection/candidates.h"
#include "fanpose/estimation/person_estimator.h"
#include "fanpose/tracking/observation_source.h"
#include "fanpose/tracking/unassigned_poses.h"

namespace fanpose {

/// The residuals are a 2D pose's mean ray residual. The defaults were chosen on HumanEva and Shelf.
struct KeypointObservationOptions {
  CandidateOptions candidates;
  double min_support = 0;  ///< the setting `search.min_support`
  /// The gate around a prediction is this residual, plus the speed times the time since the track's last
  /// frame, up to the maximum.
  double gate_statures = 0.12;
  double gate_speed_statures_per_second = 0.9;
  double max_gate_statures = 0.25;
  double side_swap_cost_statures = 0.02;  ///< of matching a keypoint with the opposite side's joint
  double max_proportion_error = 0.03;     ///< of a pose whose low residuals make up for implausible 2D poses
};

/// Observes people in another tool's keypoints. Each 2D pose goes to at most one person.
class KeypointObservationSource : public ObservationSource {
 public:
  /// `regressors` has one entry per view, and must outlive the source.
  KeypointObservationSource(const PersonEstimator& estimator, std::span<const JointRegressors> regressors,
                            const KeypointObservationOptions& options)
      : estimator_(estimator), regressors_(regressors), options_(options) {}

  std::vector<PersonEstimate> follow_tracks(const MultiViewFrame& frame,
                                            std::span<const Track> tracks) override;
  std::vector<PersonEstimate> search_people(const MultiViewFrame& frame,
                                            std::vector<PersonEstimate> known_people,
                                            const SearchGoal& goal) override;
  std::vector<UnmatchedObservation> take_unmatched() override { return std::exchange(unmatched_, {}); }

 private:
  /// Returns one match per track.
  [[nodiscard]] std::vector<CrossViewMatch> assign_detections_to_tracks(const MultiViewFrame& frame,
                                                                        std::span<const Track> tracks) const;
  [[nodiscard]] ViewObservation observe_pose(const MultiViewFrame& frame, size_t view,
                                             const PoseRays& pose) const;
  [[nodiscard]] bool has_two_view_support(const PersonEstimate& person, const CrossViewMatch& match) const;
  [[nodiscard]] std::optional<PersonEstimate> estimate_person(const MultiViewFrame& frame,
                                                              const CrossViewMatch& match) const;

  PersonEstimator estimator_;
  std::span<const JointRegressors> regressors_;
  KeypointObservationOptions options_;
  UnassignedPoses unassigned_;
  std::vector<UnmatchedObservation> unmatched_;
};

}  // namespace fanpose
