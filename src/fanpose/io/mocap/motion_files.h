#pragma once

#include "fanpose/base/files.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {

// Neither format states a unit of length, so the points keep the file's. A file without a frame time gets the
// nominal rate.

/// An Acclaim motion with its skeleton file. Each bone's name stands for its far end.
PointSequence read_amc(const fs::path& motion_file, const fs::path& skeleton_file);

PointSequence read_bvh(const fs::path& file);

}  // namespace fanpose
