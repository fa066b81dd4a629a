#pragma once

#include "fanpose/geometry/types.h"

namespace fanpose {

/// A whole person found in one view, in pixels.
struct PersonDetection {
  Vector2d pelvis;
  Vector2d top;  ///< on the body's enclosing circle, towards the head
  double score = 0;

  [[nodiscard]] double radius() const { return (top - pelvis).norm(); }
};

}  // namespace fanpose
