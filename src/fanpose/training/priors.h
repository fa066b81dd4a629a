#pragma once

#include <span>
#include <string>
#include <vector>

#include "fanpose/body/layout.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// A skeleton for joints that none describes. Bones join the points whose distance varies least, the root is
/// the middle of that tree, and the spine leads from it into its largest branch on the centre line. Names
/// must be plain.
Skeleton derive_skeleton(std::span<const std::string> names, std::span<const Pose> poses);

/// Learns the layout of the pairs that the truths have, and mixes `shipped_share` of the shipped one in, for
/// poses that they do not show.
PairwiseJointPrior learn_layout(std::span<const Pose> truths, const Skeleton& skeleton,
                                const PairwiseJointPrior& shipped, double shipped_share);

}  // namespace fanpose
