#pragma once

#include <string>
#include <vector>

#include "fanpose/base/random.h"
#include "fanpose/body/skeleton.h"
#include "fanpose/render/figure.h"

namespace fanpose {

/// A person of random size, dress and gait who walks round the origin, as HumanEva's subjects do.
class Walker {
 public:
  explicit Walker(Random& random);

  /// The joints of pose(): those of the default skeleton.
  static const std::vector<std::string>& joint_names();

  [[nodiscard]] Pose pose(double seconds) const;
  [[nodiscard]] std::vector<Shape> shapes(double seconds) const { return dress(posture(seconds), outfit_); }

 private:
  [[nodiscard]] Posture posture(double seconds) const;

  double scale_;
  double strides_a_second_;
  double arm_swing_;
  double path_radius_mm_;
  double start_angle_;
  double turn_;  ///< 1 for anticlockwise, -1 for clockwise
  Outfit outfit_;
};

}  // namespace fanpose
