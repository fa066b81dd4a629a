#pragma once

#include <span>

#include "fanpose/estimation/person_estimator.h"

namespace fanpose {

/// Where two people of one frame selected the same detection, takes it from the one whose joint is farther
/// from its ray, and solves and triangulates that person again.
void resolve_shared_detections(std::span<PersonEstimate> people, const PersonEstimator& estimator);

}  // namespace fanpose
