#pragma once

#include <cstdint>
#include <optional>

#include <Eigen/Geometry>

#include "fanpose/scene/point_sequence.h"

namespace fanpose {

/// What may be changed of a reference to bring it onto the results.
struct AlignmentFreedom {
  enum class Space : uint8_t { kNone, kAxes, kRigid };

  std::optional<double> offset_seconds = 0;  ///< nothing to estimate it
  Space space =
      Space::kNone;  ///< kAxes only exchanges and reverses axes, as programs with Y up and Z up need
};

struct Alignment {
  double offset_seconds = 0;  ///< the reference's time of the results' time 0
  Eigen::Isometry3d world_from_reference = Eigen::Isometry3d::Identity();
  double error_mm = INFINITY;  ///< the mean that is left; infinite if the two share no moment
  bool is_ambiguous = false;   ///< quite another offset fits nearly as well, as in steady gait
};

/// Both takes have the same joints.
Alignment align(const PointSequence& results, const PointSequence& reference,
                const AlignmentFreedom& freedom);

}  // namespace fanpose
