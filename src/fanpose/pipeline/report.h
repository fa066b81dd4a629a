#pragma once

#include "fanpose/io/recording/capture.h"
#include "fanpose/pipeline/stored_results.h"
#include "fanpose/report/batch_index.h"

namespace fanpose {

/// Replaces one recording's report and its angles. A capture of keypoints has no views. Returns its row of
/// a batch's index.
BatchRow write_report(const StoredResults& results, const Capture& capture,
                      std::span<const PointSequence> truth, const ResultDirectory& output,
                      const std::function<void()>& on_frame);

}  // namespace fanpose
