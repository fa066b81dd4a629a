#include "fanpose/io/mocap/motion_channel.h"
#include "fanpose/io/mocap/motion_files.h"
#include "fanpose/timing/camera_clock.h"

namespace fanpose {
namespace {

struct BvhJoint {
  int parent = -1;
  Vector3d offset = Vector3d::Zero();
  std::vector<MotionChannel> channels;
};

std::vector<BvhJoint> read_hierarchy(WordReader& words, std::vector<std::string>& names) {
  std::vector<BvhJoint> joints;
  int open = -1;
  for (std::string key = words.keyword(); key != "motion"; key = words.keyword()) {
    if (key == "root" || key == "joint" || key == "end") {
      names.emplace_back(words.word());
      joints.push_back({open});
      open = static_cast<int>(joints.size()) - 1;
    } else if (open >= 0 && key == "offset") {
      joints[open].offset = read_vector(words);
    } else if (open >= 0 && key == "channels") {
      const double count = words.number();
      while (static_cast<double>(joints[open].channels.size()) < count)
        joints[open].channels.push_back(MotionChannel::read(words));
    } else if (open >= 0 && key == "}") {
      open = joints[open].parent;
    }
  }
  if (joints.empty() || joints.front().channels.empty())
    throw words.error("the hierarchy needs a root with channels");
  return joints;
}

}  // namespace

PointSequence read_bvh(const fs::path& file) {
  WordReader words(file, kMaxMotionFileBytes);
  PointSequence clip;
  const std::vector<BvhJoint> joints = read_hierarchy(words, clip.names);
  while (words.keyword() != "time:") continue;
  const double frame_seconds = words.number();
  clip.rate_hz = frame_seconds > 0 ? 1 / frame_seconds : kNominalFrameRateHz;

  std::vector<Matrix3d> rotations(joints.size());
  while (!words.done()) {
    Pose points;
    for (const BvhJoint& joint : joints) {
      Vector3d offset = joint.offset;
      Matrix3d rotation = joint.parent < 0 ? Matrix3d::Identity() : rotations[joint.parent];
      for (const MotionChannel& channel : joint.channels) {
        if (channel.turns) {
          rotation *= channel.turn(words.number());
        } else {
          offset[channel.axis] = words.number();
        }
      }
      rotations[points.size()] = rotation;
      points.emplace_back(joint.parent < 0
                              ? offset
                              : Vector3d(points[joint.parent].value() + rotations[joint.parent] * offset));
    }
    clip.append_frame(std::ssize(clip.samples), std::move(points));
  }
  return clip;
}

}  // namespace fanpose
