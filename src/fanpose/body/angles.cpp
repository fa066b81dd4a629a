#include "fanpose/body/angles.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Geometry>

namespace fanpose {

std::vector<int> hinges_of(const Skeleton& skeleton) {
  std::vector<int> hinges;
  for (int index = 1; index < skeleton.size(); ++index) {
    const std::string& name = skeleton.joints[index].name;
    if ((name.ends_with("_knee") || name.ends_with("_hip") || name.ends_with("_elbow")) &&
        skeleton.find_first_child(index))
      hinges.push_back(index);
  }
  return hinges;
}

std::optional<double> bend_degrees(const Pose& pose, const Skeleton& skeleton, int joint) {
  const bool is_hip = skeleton.joints[joint].name.ends_with("_hip");
  const std::optional<Vector3d>& from = pose[is_hip ? skeleton.spine_top : skeleton.joints[joint].parent];
  const std::optional<Vector3d>& to = pose[is_hip ? skeleton.spine_base : joint];
  const std::optional<Vector3d>& end = pose[skeleton.find_first_child(joint).value()];
  if (!from || !to || !pose[joint] || !end) return std::nullopt;
  const Vector3d in = *to - *from;
  const Vector3d out = *end - *pose[joint];
  return std::atan2(in.cross(out).norm(), in.dot(out)) * 180 / std::numbers::pi;
}

}  // namespace fanpose
