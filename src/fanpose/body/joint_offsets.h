#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// How a lab's joints lie from a detector's, along directions that move with the body.
struct JointOffsets {
  static constexpr int kDirections = 8;
  using Weights = Eigen::Matrix<double, kDirections, 1>;
  using Directions = Eigen::Matrix<double, 3, kDirections>;

  std::vector<Weights> joints;  ///< empty for no offsets

  /// The trunk's three axes and the same three swung along the joint's bone, each a stature long; that bone;
  /// and the next. Nothing for a pose without trunk axes.
  static std::vector<std::optional<Directions>> directions_of(const Pose& pose, const Skeleton& skeleton);

  /// A robust ridge regression. A joint that the truths lack gets no offset.
  static JointOffsets fit(std::span<const Pose> found, std::span<const Pose> truths,
                          const Skeleton& skeleton);

  [[nodiscard]] Pose applied_to(Pose pose, const Skeleton& skeleton) const;
};

}  // namespace fanpose
