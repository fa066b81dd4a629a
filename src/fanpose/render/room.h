#pragma once

#include <vector>

#include "fanpose/base/random.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/render/shape.h"

namespace fanpose {

/// Walls, a tiled floor at z = 0 with a carpet, and furniture round a free space at the origin.
std::vector<Shape> furnish_room(Random& random);

/// A ring of 640x480 cameras with barrel distortion, named C1, C2 and so on, that face the free space.
std::vector<Camera> place_cameras(int count, Random& random);

}  // namespace fanpose
