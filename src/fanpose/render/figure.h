#pragma once

#include <array>
#include <vector>

#include "fanpose/render/shape.h"

namespace fanpose {

/// A figure's joints and the frames of its rigid parts. A frame's columns point forward, left and up.
struct Posture {
  struct Half {
    Vector3d shoulder, elbow, wrist, hip, knee, ankle;
    Matrix3d foot;
  };
  Vector3d pelvis, thorax, head_top;
  Matrix3d hips, chest, head;
  std::array<Half, 2> halves;  ///< left, then right
  double scale = 1;            ///< relative to a stature of 1750 mm
};

struct Outfit {
  Colour skin, hair, shirt, trousers, shoes;
};

/// A clothed body with a face, built round the joints.
std::vector<Shape> dress(const Posture& posture, const Outfit& outfit);

}  // namespace fanpose
