#pragma once

#include "fanpose/pipeline/refine_stage.h"
#include "fanpose/pipeline/summary.h"

namespace fanpose {

/// Writes poses.csv, frames.jsonl, the chunks and any graphs of all windows into `directory`. Each thread
/// holds one window at a time.
DetectionSummary write_results(const WindowRefiner& refiner, const RunRecord& run,
                               const ResultDirectory& directory, const RunContext& context);

}  // namespace fanpose
