#include <algorithm>

#include "fanpose/io/mocap/motion_channel.h"
#include "fanpose/io/mocap/motion_files.h"
#include "fanpose/timing/camera_clock.h"

namespace fanpose {
namespace {

struct AsfBone {
  std::string name;
  Vector3d direction = Vector3d::Zero();
  double length = 0;
  Matrix3d axes = Matrix3d::Identity();  ///< in which its channels turn
  std::vector<MotionChannel> channels;
};

struct AsfSkeleton {
  std::vector<AsfBone> bones = {{"root"}};
  std::vector<std::pair<size_t, size_t>> parents_and_children;

  [[nodiscard]] size_t index_of(const std::string& name, const WordReader& words) const {
    const auto found = std::ranges::find(bones, name, &AsfBone::name);
    if (found == bones.end()) throw words.error(fmt::format("the skeleton has no bone '{:.40}'", name));
    return found - bones.begin();
  }
};

/// Three angles and the order of their axes, such as "0 0 20 XYZ".
Matrix3d read_axes(WordReader& words) {
  const Vector3d degrees = read_vector(words);
  Matrix3d axes = Matrix3d::Identity();
  for (const char letter : words.keyword()) {
    if (letter < 'x' || letter > 'z') throw words.error("expected an order of axes, such as XYZ");
    axes = MotionChannel{letter - 'x'}.turn(degrees[letter - 'x']) * axes;
  }
  return axes;
}

AsfSkeleton read_asf(const fs::path& file) {
  WordReader words(file, kMaxSmallFileBytes);
  AsfSkeleton skeleton;
  std::string section;
  while (!words.done()) {
    const std::string key = words.keyword();
    AsfBone& bone = skeleton.bones.back();
    if (key.starts_with(':')) {
      section = key;
    } else if (section == ":units" && key == "angle") {
      if (words.keyword() != "deg") throw words.error("angles must be in degrees");
    } else if ((section == ":root" && key == "order") || (section == ":bonedata" && key == "dof")) {
      while (words.line_continues()) bone.channels.push_back(MotionChannel::read(words));
    } else if (section == ":bonedata") {
      if (key == "name") bone.name = words.keyword();
      if (key == "direction") bone.direction = read_vector(words);
      if (key == "length") bone.length = words.number();
      if (key == "axis") bone.axes = read_axes(words);
      if (key == "begin") skeleton.bones.emplace_back();
    } else if (section == ":hierarchy") {
      while (words.line_continues()) {
        skeleton.parents_and_children.emplace_back(skeleton.index_of(key, words),
                                                   skeleton.index_of(words.keyword(), words));
      }
    }
  }
  if (skeleton.parents_and_children.empty()) throw InputError(file, "has no :hierarchy of bones");
  return skeleton;
}

}  // namespace

PointSequence read_amc(const fs::path& motion_file, const fs::path& skeleton_file) {
  const AsfSkeleton skeleton = read_asf(skeleton_file);
  PointSequence clip{.rate_hz = kNominalFrameRateHz};
  for (const AsfBone& bone : skeleton.bones) clip.names.push_back(bone.name);

  std::vector<Matrix3d> rotations;
  const auto finish_frame = [&] {
    if (clip.samples.empty()) return;
    Pose& points = clip.samples.back();
    for (const auto& [parent, child] : skeleton.parents_and_children) {
      const AsfBone& bone = skeleton.bones[child];
      rotations[child] = rotations[parent] * bone.axes * rotations[child] * bone.axes.transpose();
      points[child] = points[parent].value() + rotations[child] * (bone.length * bone.direction);
    }
  };
  for (WordReader words(motion_file, kMaxMotionFileBytes); !words.done();) {
    const std::string key = words.keyword();
    if (parse_number(key)) {
      finish_frame();
      clip.append_frame(std::ssize(clip.samples), Pose(skeleton.bones.size(), Vector3d::Zero()));
      rotations.assign(skeleton.bones.size(), Matrix3d::Identity());
    } else if (!clip.samples.empty()) {
      const size_t bone = skeleton.index_of(key, words);
      for (const MotionChannel& channel : skeleton.bones[bone].channels) {
        if (channel.turns) {
          rotations[bone] = channel.turn(words.number()) * rotations[bone];
        } else {
          clip.samples.back()[bone].value()[channel.axis] = words.number();
        }
      }
    }
  }
  finish_frame();
  return clip;
}

}  // namespace fanpose
