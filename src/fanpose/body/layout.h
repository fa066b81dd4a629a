#pragma once

#include <array>
#include <string>
#include <vector>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// How two joints lie relative to each other in a view, as costs on their offset in the BodyPlane.
struct PairLayout {
  static constexpr int kLengthBins = 32;
  static constexpr double kMaxLength = 1.24;  ///< in statures, at the last bin's centre
  static constexpr int kDirectionBins = 12;

  std::array<double, kLengthBins> length_costs{};
  /// By the angle to the spine. A body may face any way, so left and right are alike.
  std::array<double, kDirectionBins> direction_costs{};

  /// Fractional bin indices.
  static double length_bin(const Vector2d& offset);
  static double direction_bin(const Vector2d& offset);

  [[nodiscard]] double cost(const Vector2d& offset) const;
};

/// A PairLayout for every two joints of a skeleton.
struct PairwiseJointPrior {
  std::vector<std::string> joints;
  std::vector<PairLayout> pairs;

  /// The prior for a skeleton's joints, found by name. Of a pair that it lacks, it knows only that a bone
  /// cannot look much longer than it is.
  [[nodiscard]] PairwiseJointPrior adapted_to(const Skeleton& skeleton) const;

  /// Where `pairs` holds the layout of joint `later` minus joint `earlier`.
  static int pair_index(int earlier, int later) { return later * (later - 1) / 2 + earlier; }
};

}  // namespace fanpose
