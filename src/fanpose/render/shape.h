#pragma once

#include <cstdint>
#include <optional>

#include <Eigen/Geometry>

#include "fanpose/geometry/ray.h"
#include "fanpose/geometry/types.h"

namespace fanpose {

/// Red, green and blue from 0 to 1.
using Colour = Eigen::Array3d;

struct Hit {
  double distance = 0;
  Vector3d normal;
  Colour colour;
};

/// A solid of the rendered scene: a unit ball, cube or tapered tube, stretched and placed in the world.
class Shape {
 public:
  /// The columns of `half_axes` reach from the centre to the surface.
  static Shape ellipsoid(const Vector3d& centre, const Matrix3d& half_axes, const Colour& colour);
  /// Seen from inside too. `tile_size` gives it a chequered pattern.
  static Shape box(const Vector3d& centre, const Matrix3d& half_axes, const Colour& colour,
                   double tile_size = 0);
  /// Open at both ends. `across` and `through` span the ellipse at `start`, which `taper` scales at `end`.
  static Shape tube(const Vector3d& start, const Vector3d& end, const Vector3d& across,
                    const Vector3d& through, double taper, const Colour& colour);

  [[nodiscard]] std::optional<Hit> hit_by(const Ray& ray) const;
  [[nodiscard]] const Eigen::AlignedBox3d& bounds() const { return bounds_; }

 private:
  enum class Kind : uint8_t { kBall, kCube, kTube };
  Shape(Kind kind, const Vector3d& origin, const Matrix3d& axes, Colour colour);

  Kind kind_;
  Vector3d origin_;
  Matrix3d unit_from_world_;
  Colour colour_;
  Eigen::AlignedBox3d bounds_;
  double taper_ = 1;
  double tile_size_ = 0;
};

}  // namespace fanpose
