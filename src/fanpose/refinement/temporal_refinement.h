#pragma once

#include <map>
#include <span>

#include "fanpose/estimation/person_estimator.h"
#include "fanpose/refinement/refinement_options.h"
#include "fanpose/refinement/subject_body_model.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// What the fit over time knows of a whole recording.
struct TemporalModel {
  const std::map<int, SubjectBodyModel>& bodies;  ///< by identity
  RefinementOptions refinement;
  size_t min_segment_frame_count = 3;  ///< the fewest that have an acceleration
  /// A pose that moves by more than this plus a sprint's distance starts a new segment, as at a cut in a
  /// video.
  double max_jump_statures = 0.15;
};

/// Fits each person's track through the consecutive `frames`, solves each MRF again with temporal terms, and
/// fits the new selections. Removes people who have no joint left. Lengths are millimetres.
void refine_tracks(std::span<TrackedFrame> frames, const PersonEstimator& estimator,
                   const TemporalModel& model);

}  // namespace fanpose
