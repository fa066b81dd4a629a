#pragma once

#include <span>
#include <vector>

#include "fanpose/pipeline/models.h"
#include "fanpose/render/room.h"
#include "fanpose/render/walker.h"
#include "fanpose/scene/frames.h"

namespace fanpose::test {

const Settings& default_settings();
const Models& default_models();
const Skeleton& default_skeleton();

/// A walker, a room and cameras, with exact truth.
struct Scene {
  explicit Scene(uint64_t seed = 1, int views = 4);

  /// Candidates exactly at the pose's joints, with the opposite side's after them. The first is chosen.
  [[nodiscard]] PersonEstimate observe(const Pose& pose, double timestamp_seconds = 0) const;
  /// The same as a finished result.
  [[nodiscard]] PersonResult make_result(const Pose& pose) const;

  /// Writes the calibration and, for each list of shapes, a frame of every view.
  void write(const fs::path& folder, std::span<const std::vector<Shape>> figures) const;

  Random random;
  Walker walker;
  std::vector<Shape> room;
  std::vector<Camera> cameras;
};

/// The mean distance between two poses' joints; a missing joint counts 500 mm.
double mean_error_mm(const Pose& pose, const Pose& truth);

}  // namespace fanpose::test
