#pragma once

#include <map>
#include <span>
#include <string>

#include "fanpose/geometry/camera.h"

namespace fanpose::test {

/// Each format's files, by name, for cameras whose lengths are in millimetres. They are written from the
/// formats' descriptions, with none of the readers' code. Vicon's has no lens terms, and COLMAP's is in
/// metres.
std::map<std::string, std::map<std::string, std::string>> rig_in_every_format(
    std::span<const Camera> cameras);

}  // namespace fanpose::test
