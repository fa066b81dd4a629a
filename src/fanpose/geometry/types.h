#pragma once

#include <Eigen/Core>

namespace fanpose {

using Eigen::Matrix3d;
using Eigen::Vector2d;
using Eigen::Vector3d;

}  // namespace fanpose
