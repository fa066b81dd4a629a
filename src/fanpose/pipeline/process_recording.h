#pragma once

#include "fanpose/io/recording/recording.h"
#include "fanpose/io/results/shard_directory.h"
#include "fanpose/io/results/staged_results.h"
#include "fanpose/pipeline/link_stage.h"
#include "fanpose/pipeline/summary.h"

namespace fanpose {

struct ProcessingOptions {
  std::optional<Shard> shard;  ///< stops after tracking this shard's chunks, and gives an empty summary
  bool reuses_results =
      false;  ///< finished results with the same fingerprint are summarized instead of recomputed
};

/// Runs an opened recording through the stages: calibrate, track, link, refine and write. Throws InputError
/// on a rig fault that cannot be corrected.
DetectionSummary process_recording(const Recording& recording, const RunContext& context,
                                   const ProcessingOptions& options);

/// Runs the stages after tracking, and commits the results.
DetectionSummary finish_run(const TrackedRun& run, const RunContext& context, const StagedResults& staged);

}  // namespace fanpose
