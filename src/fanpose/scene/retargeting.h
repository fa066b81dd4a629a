#pragma once

#include <vector>

#include "fanpose/scene/point_sequence.h"

namespace fanpose {

/// Returns each sample of a motion without gaps as a pose of `skeleton`. Throws InputError if the motion has
/// no point for a joint.
std::vector<Pose> retarget_motion(const PointSequence& motion, const Skeleton& skeleton);

}  // namespace fanpose
