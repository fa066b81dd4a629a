#pragma once

#include <optional>

#include "fanpose/body/keypoints.h"
#include "fanpose/body/person_detection.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

// Each function takes a pose with the skeleton's joints.

/// Returns the standing height that the bone lengths imply, or nullopt if too few bones are visible.
std::optional<double> estimate_stature_px(const Pose2D& pose, const Skeleton& skeleton);

/// Returns nullopt if the pose lacks the spine or a stature.
std::optional<PersonDetection> detect_person_from_pose(const Pose2D& pose, const Skeleton& skeleton);

/// Returns the total length, in statures, by which the bones exceed what the pose's size allows, extrapolated
/// to the bones that it lacks. Foreshortening only shortens bones, so an excess indicates a false detection.
double compute_bone_length_excess(const Pose2D& pose, const Skeleton& skeleton);

/// Few correct poses of HumanEva exceed this.
inline constexpr double kMaxBoneLengthExcess = 0.08;

double compute_mean_score(const Pose2D& pose);

}  // namespace fanpose
