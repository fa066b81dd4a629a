#pragma once

#include "fanpose/base/files.h"
#include "fanpose/body/point_names.h"

namespace fanpose {

/// Lines such as "l_knee: LKNE" and "l_wrist: {LWRA: 0.5, LWRB: 0.5}".
JointMap read_joint_map(const fs::path& file);

}  // namespace fanpose
