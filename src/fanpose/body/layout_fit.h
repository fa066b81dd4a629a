#pragma once

#include <span>

#include "fanpose/body/layout.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// Learns the layout terms by looking at complete poses, and their mirror images, from seeded random
/// directions. Each clip counts alike, however long it is.
PairwiseJointPrior fit_layout(std::span<const std::vector<Pose>> clips, const Skeleton& skeleton);

}  // namespace fanpose
