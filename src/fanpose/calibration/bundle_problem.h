#pragma once

#include <vector>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// One camera's observation of a 3D point.
struct Bearing {
  size_t view = 0;
  Vector3d direction;  ///< in the camera's frame, with unit length
  double deviation_radians = 0;
};

struct BundleAdjustmentOptions {
  std::vector<size_t> variable_views;  ///< the other cameras are constant
  bool optimizes_positions = false;    ///< false optimizes the rotations only
  /// One solve per scale of the Cauchy loss, in deviations. The first is wide, because a wrong pose makes
  /// every bearing an outlier.
  std::vector<double> loss_scales = {8, 1};
  int max_iterations = 8;  ///< per loss scale
  double cost_tolerance =
      1e-2;  ///< a solve ends when an iteration lowers the cost by less than this fraction
};

/// The data that crosses into the module that links Ceres.
struct BundleProblem {
  struct CameraPose {
    Matrix3d camera_from_world;
    Vector3d centre;
  };
  struct Point {
    Vector3d position;
    std::vector<Bearing> bearings;
  };

  std::vector<CameraPose> cameras;
  std::vector<Point> points;
};

/// The entry point of that module. Optimizes `problem` in place, and returns false if the solver failed.
extern "C" bool fanpose_solve_bundle_problem(BundleProblem& problem, const BundleAdjustmentOptions& options);

}  // namespace fanpose
