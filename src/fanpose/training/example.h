#pragma once

#include <span>
#include <vector>

#include "fanpose/estimation/person_estimator.h"

namespace fanpose {

/// One person's candidates in one frame, with the truth. Lengths are millimetres.
struct Example {
  std::span<const Camera> cameras;
  PersonObservation person;
  Pose truth;
};

/// Estimates each example by itself, without the model's offsets. One that gives no trunk has no joints.
std::vector<PersonEstimate> solve_examples(std::span<const Example> examples, const EstimatorOptions& options,
                                           const PoseModel& model);

/// Returns the mean error over the true joints, each capped as in evaluate, with the model's offsets applied.
double compute_error_mm(std::span<const Example> examples, const EstimatorOptions& options,
                        const PoseModel& model);

}  // namespace fanpose
