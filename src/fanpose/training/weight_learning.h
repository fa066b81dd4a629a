#pragma once

#include "fanpose/parallel/parallel.h"
#include "fanpose/training/example.h"

namespace fanpose {

/// Estimates the epipolar scale and the cost of "not seen" from the candidates that are right, and then moves
/// all the terms' weights down the gradient of the error, which two exact solves of each example give.
/// Returns whichever weights had the least error.
GraphOptions learn_weights(std::span<const Example> examples, EstimatorOptions estimator_options,
                           const PoseModel& model, const FrameProgress& on_step);

}  // namespace fanpose
