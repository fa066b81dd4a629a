#pragma once

#include <optional>
#include <vector>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// The skeleton's knees, hips and elbows.
std::vector<int> hinges_of(const Skeleton& skeleton);

/// Between the bone into a joint and the bone out of it, so a straight limb has 0. Into a hip leads the
/// spine. It has no sign and no plane.
std::optional<double> bend_degrees(const Pose& pose, const Skeleton& skeleton, int joint);

}  // namespace fanpose
