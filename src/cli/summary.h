#pragma once

#include "fanpose/base/files.h"
#include "fanpose/pipeline/summary.h"

namespace fanpose::cli {

void print_summary(const DetectionSummary& summary, size_t recordings, const fs::path& output,
                   double seconds);

}  // namespace fanpose::cli
