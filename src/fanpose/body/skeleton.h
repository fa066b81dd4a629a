#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fanpose/geometry/types.h"

namespace fanpose {

enum class Side : uint8_t { kCentre, kLeft, kRight };

struct Joint {
  std::string name;
  int parent = -1;         ///< -1 for the root
  double bone_length = 0;  ///< to the parent, as a share of stature

  // How a motion file gives the joint: by one of its names, as the mean of other joints, or one bone's length
  // from the parent towards a named point.
  std::vector<std::string> mocap_names;
  std::vector<std::string> mean_of;
  std::vector<std::string> towards;

  [[nodiscard]] Side side() const;
  /// On the left or right, and not part of a foot.
  [[nodiscard]] bool is_limb_joint() const;
};

/// A skeleton's bones, directed away from any one joint.
struct JointTree {
  std::vector<int> order;    ///< every joint, after its parent
  std::vector<int> parents;  ///< by joint; -1 for the root
};

struct Skeleton {
  std::vector<Joint> joints;  ///< parents first
  /// The joints that give a body its centre and its up direction.
  int spine_base = 0;
  int spine_top = 0;

  /// 1 for an elbow or a knee, 2 for what hangs from those, and so on.
  [[nodiscard]] int depth_in_limb(int joint) const;
  [[nodiscard]] int size() const { return static_cast<int>(joints.size()); }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::optional<int> find(std::string_view name) const;
  [[nodiscard]] std::optional<int> find_first_child(int joint) const;
  [[nodiscard]] JointTree reroot(int root) const;
  /// The same joint on the other side; a joint on the centre line is its own mirror.
  [[nodiscard]] int mirror(int joint) const;
};

/// A position in the world for each joint of a skeleton that has one.
using Pose = std::vector<std::optional<Vector3d>>;

}  // namespace fanpose
