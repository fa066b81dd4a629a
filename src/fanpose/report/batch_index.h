#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "fanpose/report/report_statistics.h"

namespace fanpose {

/// One recording of a batch. NaN is a figure that it lacks.
struct BatchRow {
  std::string path;  ///< below the batch's folder
  size_t frames = 0;
  double with_person = NAN;
  double certified = NAN;
  double inferred = NAN;
  double reprojection_px = NAN;
  double capped_mm = NAN;

  static BatchRow of(std::string path, const ReportStatistics& review);
};

/// The `Batch` of src/viewer/data.ts: the recordings that have a fault first, each with its name, and then by
/// their error.
nlohmann::json batch_index(const std::string& title, std::vector<BatchRow> rows);

}  // namespace fanpose
