#pragma once

#include <cmath>
#include <string_view>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// A box of the world, which may be open along any axis.
struct Region {
  Vector3d min_corner = Vector3d::Constant(-INFINITY);
  Vector3d max_corner = Vector3d::Constant(INFINITY);

  /// "all", or ranges such as "x=-500:500,y=0:". Throws an InputError that says what is expected.
  static Region parse(std::string_view text);

  [[nodiscard]] bool is_everywhere() const {
    return min_corner.array().isInf().all() && max_corner.array().isInf().all();
  }
  [[nodiscard]] bool contains(const Vector3d& point) const {
    return (min_corner.array() <= point.array() && point.array() <= max_corner.array()).all();
  }
};

}  // namespace fanpose
