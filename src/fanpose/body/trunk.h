#pragma once

#include <optional>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// Midway between a joint's left and right children, as the pelvis is between the hips.
std::optional<Vector3d> between_children(const Pose& pose, const Skeleton& skeleton, int joint);

/// With each end of the spine that it lacks put between its children.
Pose with_spine(Pose pose, const Skeleton& skeleton);

/// The columns point forward, to the left, and up the spine. Nothing without a spine and a pair of sides on
/// it.
std::optional<Matrix3d> trunk_axes(const Pose& pose, const Skeleton& skeleton);

}  // namespace fanpose
