#include "fanpose/body/skeleton.h"

#include <algorithm>

namespace fanpose {

Side Joint::side() const {
  if (name.starts_with("l_")) return Side::kLeft;
  return name.starts_with("r_") ? Side::kRight : Side::kCentre;
}

bool Joint::is_limb_joint() const {
  return side() != Side::kCentre && !name.ends_with("_heel") && !name.ends_with("_toe");
}

std::vector<std::string> Skeleton::names() const {
  std::vector<std::string> all(joints.size());
  std::ranges::transform(joints, all.begin(), &Joint::name);
  return all;
}

std::optional<int> Skeleton::find(std::string_view name) const {
  const auto found = std::ranges::find(joints, name, &Joint::name);
  if (found == joints.end()) return std::nullopt;
  return static_cast<int>(found - joints.begin());
}

std::optional<int> Skeleton::find_first_child(int joint) const {
  const auto child = std::ranges::find(joints, joint, &Joint::parent);
  return child != joints.end() ? std::optional(static_cast<int>(child - joints.begin())) : std::nullopt;
}

JointTree Skeleton::reroot(int root) const {
  JointTree tree;
  for (const Joint& joint : joints) tree.parents.push_back(joint.parent);
  // Only the bones between `root` and the first joint change their direction.
  for (int joint = root; joint >= 0; joint = joints[joint].parent) {
    tree.parents[joint] = tree.order.empty() ? -1 : tree.order.back();
    tree.order.push_back(joint);
  }
  for (int joint = 0; joint < size(); ++joint) {
    if (!std::ranges::contains(tree.order, joint)) tree.order.push_back(joint);
  }
  return tree;
}

int Skeleton::mirror(int joint) const {
  const Side side = joints[joint].side();
  if (side == Side::kCentre) return joint;
  const std::string_view stem = std::string_view(joints[joint].name).substr(1);
  const auto opposite = std::ranges::find_if(joints, [&](const Joint& other) {
    return other.name.size() == stem.size() + 1 && other.name[0] == (side == Side::kLeft ? 'r' : 'l') &&
           other.name.ends_with(stem);
  });
  return opposite != joints.end() ? static_cast<int>(opposite - joints.begin()) : joint;
}

int Skeleton::depth_in_limb(int joint) const {
  int depth = 0;
  for (int parent = joints[joint].parent; parent >= 0 && joints[parent].side() != Side::kCentre;
       parent = joints[parent].parent)
    ++depth;
  return depth;
}

}  // namespace fanpose
