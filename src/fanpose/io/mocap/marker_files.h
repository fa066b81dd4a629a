#pragma once

#include <span>
#include <string>

#include "fanpose/base/files.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {

// The readers convert to millimetres, and throw InputError on any fault. The writers need samples at even
// times.

PointSequence read_trc(const fs::path& file);

/// In metres.
std::string format_trc(const PointSequence& take, const std::string& file_name);

/// Intel, DEC or MIPS, with integers or floats. Its frame 1 is time 0.
PointSequence read_c3d(const fs::path& file);

/// Intel floats, in millimetres.
std::string format_c3d(const PointSequence& take);

/// Binary glTF in which a ball follows each joint and a spindle each bone, and both vanish in a gap. Each
/// take is a person with the skeleton's joints, and has Y up.
std::string format_glb(std::span<const PointSequence> people, const Skeleton& skeleton);

}  // namespace fanpose
