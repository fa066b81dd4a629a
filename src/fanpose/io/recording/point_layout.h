#pragma once

#include <string>
#include <vector>

#include "fanpose/body/keypoint_layouts.h"
#include "fanpose/io/recording/capture.h"

namespace fanpose {

/// Returns the people of some evenly spaced frames. Damaged frames are skipped.
std::vector<Pose2D> sample_poses(const KeypointSource& source);

/// Returns the largest x and y of `poses`. Throws InputError, naming `path`, if they are normalized to the
/// range 0 to 1.
Vector2d measure_keypoint_extent(std::span<const Pose2D> poses, const fs::path& path);

/// Detects the layout by the number of points and then by the poses' shapes. Returns null if that is
/// ambiguous. Throws InputError on an unknown number of points.
const KeypointLayout* detect_keypoint_layout(std::span<const Pose2D> poses, const fs::path& path);

/// Sets each view's extent and point names: the files' own, else those of `layout_name`, else those of the
/// detected layout. Throws InputError if the layout is ambiguous.
void assign_point_names(Capture& capture, const std::string& layout_name);

}  // namespace fanpose
