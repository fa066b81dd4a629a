#pragma once

#include <cmath>
#include <numbers>

#include <Eigen/Geometry>

namespace fanpose {

/// Returns the rotation by the smallest angle that maps the direction of `from` to the direction of `to`. For
/// opposite directions the axis is an arbitrary perpendicular.
inline Eigen::Quaterniond compute_shortest_rotation(const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
  const Eigen::Vector3d start = from.normalized();
  const Eigen::Vector3d end = to.normalized();
  const double cosine = end.dot(start);
  if (cosine < -1 + 1e-12)
    return Eigen::Quaterniond(Eigen::AngleAxisd(std::numbers::pi, start.unitOrthogonal()));
  const double scale = std::sqrt((1 + cosine) * 2);
  const Eigen::Vector3d axis = start.cross(end) * (1 / scale);
  return {scale / 2, axis.x(), axis.y(), axis.z()};
}

}  // namespace fanpose
