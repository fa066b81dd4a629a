#pragma once

#include <nlohmann/json.hpp>

#include "fanpose/report/pictures.h"
#include "fanpose/report/report_statistics.h"

namespace fanpose {

/// The `Report` of src/viewer/data.ts.
nlohmann::json to_json(const ReportStatistics& review, const PictureSheet& sheet,
                       std::span<const size_t> chunk_starts);

}  // namespace fanpose
