#pragma once

#include <optional>
#include <vector>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// The mean BGR colour, from 0 to 1, of each joint's bone that some view shows. It tells people apart.
using ColorDescriptor = std::vector<std::optional<Vector3d>>;

/// The distance between two descriptors without a common bone.
inline constexpr double kMaxColorDistance = 1;

/// Returns the mean over the common bones of the largest channel difference, after equalizing the overall
/// brightness.
double compute_color_distance(const ColorDescriptor& first, const ColorDescriptor& second);

}  // namespace fanpose
