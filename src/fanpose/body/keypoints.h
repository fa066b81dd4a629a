#pragma once

#include <vector>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// A point that another tool detected.
struct Keypoint {
  float x = 0;
  float y = 0;
  float score = 0;  ///< up to 1; 0 means that it was not found

  /// Tools mark a point that they did not find with zeros, NaN or a score of 0 or less.
  static Keypoint of(double x, double y, double score) {
    constexpr double kMaxCoordinate = 1e7;
    const bool was_found =
        score > 0 && std::abs(x) < kMaxCoordinate && std::abs(y) < kMaxCoordinate && (x != 0 || y != 0);
    if (!was_found) return {};
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(std::min(score, 1.0))};
  }

  [[nodiscard]] Vector2d pixel() const { return {x, y}; }
  explicit operator bool() const { return score > 0; }
};

/// One person in one view: a keypoint for each point of some list.
using Pose2D = std::vector<Keypoint>;

/// What one camera's keypoint files say of one frame.
struct KeypointFrame {
  std::vector<Pose2D> people;
  /// For each point, every peak of its heatmap; empty where the tool does not store them.
  std::vector<std::vector<Keypoint>> peaks;
};

}  // namespace fanpose
