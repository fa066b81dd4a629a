#pragma once

#include <optional>
#include <span>

#include "fanpose/geometry/camera.h"

namespace fanpose {

/// The axis that people mostly stand along, by the sum of their spines, or that direction itself in a world
/// whose axes are askew. Nothing if they do not stand the way the cameras do.
std::optional<Vector3d> find_up(Vector3d spines, std::span<const Camera> cameras);

}  // namespace fanpose
