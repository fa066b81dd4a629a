#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// A joint as a weighted sum of other points, by their indices. The weights add up to 1.
using JointRegressor = std::map<int, double>;

/// For each joint of a skeleton, the ways to make it, best first. A joint that cannot be made has none.
using JointRegressors = std::vector<std::vector<JointRegressor>>;

/// A user's own recipes: for some joints, the weights of points by their names.
using JointMap = std::map<std::string, std::map<std::string, double>>;

/// One spelling for each point: "RKnee", "right knee" and "Anna:knee_r" are all "r_knee".
std::string normalize_keypoint_name(std::string_view point);

/// Takes each joint from `own`, or else from the point of its name, or else from those that usually stand for
/// it. Throws InputError if `own` names a joint or a point that is not there.
JointRegressors build_joint_regressors(const Skeleton& skeleton, std::span<const std::string> points,
                                       const JointMap& own = {});

/// Such as "0.5 LHip + 0.5 RHip".
std::string describe(const JointRegressor& regressor, std::span<const std::string> points);

}  // namespace fanpose
