#pragma once

#include <vector>

#include "fanpose/io/results/run_yaml.h"
#include "fanpose/pipeline/run_context.h"
#include "fanpose/refinement/track_index.h"

namespace fanpose {

/// The track stage's output, from one run or from several shards.
struct TrackedRun {
  RunRecord record;
  std::vector<fs::path> chunk_paths;

  /// Returns a chunk in millimetres.
  [[nodiscard]] TrackedChunk read_chunk_mm(size_t index) const;
};

/// Reads each chunk once, and links its tracklets into identities.
TrackIndex build_track_index(const TrackedRun& run, const RunContext& context);

}  // namespace fanpose
