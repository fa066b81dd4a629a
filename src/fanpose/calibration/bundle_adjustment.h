#pragma once

#include <span>
#include <vector>

#include "fanpose/calibration/bundle_problem.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

struct BundleAdjustmentSummary {
  std::vector<Camera> cameras;  ///< the initial ones unless `is_optimized`
  size_t point_count = 0;       ///< that could be triangulated, and so were used
  bool is_optimized = false;
};

/// Optimizes the poses of `options.variable_views` together with the 3D points, each of which is given by its
/// bearings. The first call loads Ceres.
BundleAdjustmentSummary optimize_camera_poses(std::span<const Camera> cameras,
                                              std::span<const std::vector<Bearing>> points,
                                              const BundleAdjustmentOptions& options);

}  // namespace fanpose
