#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/geometry/types.h"

namespace fanpose {

struct ExportRequest {
  fs::path results;
  fs::path output;  ///< its extension names the format
  std::optional<double> fps;
  std::optional<Vector3d> up;  ///< in the world; nothing to tell by the people
  std::optional<int> person;
  double min_confidence = 0;  ///< joints below it become gaps
  bool force = false;
};

struct ExportSummary {
  size_t point_count = 0;
  size_t inferred_count = 0;
  bool marks_inferred_points = false;
  std::vector<fs::path> files;  ///< TRC and C3D have one for each person
  std::optional<Vector3d> up;   ///< the direction that became Y, in the formats that turn the world
};

ExportSummary export_results(const ExportRequest& request);

}  // namespace fanpose
