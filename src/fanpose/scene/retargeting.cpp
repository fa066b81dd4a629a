#include "fanpose/scene/retargeting.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/body/body_hypothesis.h"

namespace fanpose {
namespace {

/// Returns the index of the motion's point for the first of `names` that it has.
size_t find_point(const PointSequence& motion, const Joint& joint, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (const auto found = std::ranges::find(motion.names, name); found != motion.names.end())
      return found - motion.names.begin();
  }
  throw InputError(
      fmt::format("no point for {}; the skeleton knows it as {}", joint.name, fmt::join(names, ", ")));
}

}  // namespace

std::vector<Pose> retarget_motion(const PointSequence& motion, const Skeleton& skeleton) {
  std::vector<Pose> poses;
  for (const Pose& points : motion.samples) {
    Pose& pose = poses.emplace_back(skeleton.size());
    for (int index = 0; index < skeleton.size(); ++index) {
      const Joint& joint = skeleton.joints[index];
      if (joint.mean_of.empty() && joint.towards.empty())
        pose[index] = points[find_point(motion, joint, joint.mocap_names)];
    }
    for (int index = 0; index < skeleton.size(); ++index) {
      const Joint& joint = skeleton.joints[index];
      if (!joint.mean_of.empty()) {
        Vector3d sum = Vector3d::Zero();
        for (const std::string& name : joint.mean_of) sum += pose[skeleton.find(name).value()].value();
        pose[index] = sum / joint.mean_of.size();
      } else if (!joint.towards.empty()) {
        const Vector3d parent = pose[joint.parent].value();
        const Vector3d direction =
            (points[find_point(motion, joint, joint.towards)].value() - parent).normalized();
        pose[index] = parent + joint.bone_length * estimate_stature(pose, skeleton).value_or(0) * direction;
      }
    }
    if (!fit_body_hypothesis(pose, skeleton)) throw InputError("a frame's joints all have one position");
  }
  return poses;
}

}  // namespace fanpose
