#pragma once

#include <optional>
#include <vector>

#include "fanpose/geometry/camera.h"

namespace fanpose {

/// Returns `cameras` with their translations multiplied by `factor`.
inline std::vector<Camera> scale_cameras(std::vector<Camera> cameras, double factor) {
  for (Camera& camera : cameras) camera.translation *= factor;
  return cameras;
}

/// The calibrated cameras of a recording, in view order.
struct Rig {
  std::vector<Camera> cameras;                 ///< in the calibration's unit
  std::optional<double> millimetres_per_unit;  ///< nullopt if it must be inferred from the subject's stature
};

}  // namespace fanpose
