#include "fanpose/body/upright.h"

#include <cmath>

namespace fanpose {

std::optional<Vector3d> find_up(Vector3d spines, std::span<const Camera> cameras) {
  constexpr double kNearlyAlong = 0.9;
  spines.normalize();
  Vector3d tops = Vector3d::Zero();
  for (const Camera& camera : cameras) tops -= camera.rotation.row(1).transpose() / cameras.size();
  const bool cameras_agree = tops.norm() > 0.7;
  if (spines.isZero() || (cameras_agree && spines.dot(tops.normalized()) < 0.5)) return std::nullopt;
  // The tops of cameras that look steeply down cancel out, but their axes do not.
  Vector3d backs = Vector3d::Zero();
  for (const Camera& camera : cameras) backs -= camera.rotation.row(2).transpose() / cameras.size();
  if (!cameras_agree && backs.norm() > 0.5 && spines.dot(backs.normalized()) < 0.5) return std::nullopt;
  // People stoop, and a ring of cameras that all look down does not.
  for (const Vector3d& direction : {spines, cameras_agree ? tops.normalized() : spines}) {
    int axis = 0;
    if (direction.cwiseAbs().maxCoeff(&axis) > kNearlyAlong)
      return std::copysign(1.0, direction[axis]) * Vector3d::Unit(axis);
  }
  return spines;
}

}  // namespace fanpose
