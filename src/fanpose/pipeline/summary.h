#pragma once

#include <span>
#include <string>
#include <vector>

#include "fanpose/geometry/camera.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

struct CameraSummary {
  std::string name;
  /// From chosen 2D points to the projections of their joints.
  double reprojection_sum_px = 0;
  size_t points = 0;
};

/// Facts about one recording that cannot be pooled.
struct RecordingSummary {
  std::optional<double> estimated_fps;
  std::vector<double> statures_mm;      ///< of the reported people
  size_t other_people_frame_count = 0;  ///< frames that show a person who is not reported
};

/// What a user should know of some results. Cameras of the same name count as one.
struct DetectionSummary {
  size_t frames = 0;
  size_t frames_with_person = 0;
  size_t certified = 0;
  std::vector<double> solve_seconds;  ///< of each graph
  std::vector<CameraSummary> cameras;
  std::vector<RecordingSummary> recordings;  ///< those that this run linked

  void add(const FrameResult& result, std::span<const Camera> rig);
  void add(const DetectionSummary& other);
};

}  // namespace fanpose
