#pragma once

#include <map>
#include <optional>
#include <vector>

#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/io/results/shard_directory.h"
#include "fanpose/io/results/staged_results.h"
#include "fanpose/pipeline/run_context.h"
#include "fanpose/pipeline/tracker_factory.h"

namespace fanpose {

struct TrackingSummary {
  std::string fingerprint;  ///< of the recording as it was tracked; it names the directory of the chunks
  size_t chunk_count = 0;   ///< of the whole recording
  std::optional<double> millimetres_per_unit;  ///< nullopt if it depends on a person, and none was found
  std::map<std::string, double> seconds;       ///< for run.yaml
};

/// Tracks a recording's chunks, and stores each in the staging directory. A chunk that is already there, from
/// an interrupted run or an earlier call, is not tracked again.
class ChunkTracker {
 public:
  /// Selects the subject, if only one is tracked. The arguments must outlive it.
  ChunkTracker(const Recording& recording, const RunContext& context, const StagedResults& staged);

  /// Tracks and returns the first and the middle chunk. Two threads can continue from those without seeking.
  std::vector<TrackedChunk> track_pilot_chunks();

  /// Tracks the chunks of `shard`. The pilot chunks come first, so that a wrong unit fails early and all
  /// shards infer the same one.
  TrackingSummary track_shard(const Shard& shard);

 private:
  [[nodiscard]] std::vector<size_t> list_pilot_chunks() const;
  [[nodiscard]] fs::path get_chunk_path(size_t chunk) const {
    return staged_.get_unlinked_chunk(summary_.fingerprint, chunk);
  }
  [[nodiscard]] TrackedChunk read_chunk(size_t chunk) const;
  [[nodiscard]] std::optional<TrackedChunk> read_chunk_if_valid(size_t chunk) const;
  [[nodiscard]] TrackedChunk track_chunk(size_t chunk);
  void store_chunk(size_t chunk);
  void store_chunks(std::vector<size_t> chunks);
  [[nodiscard]] std::optional<double> find_millimetres_per_unit() const;

  const Recording& recording_;
  const RunContext& context_;
  const StagedResults& staged_;
  TrackerFactory factory_;
  FrameSchedule schedule_;
  ReaderPool readers_;
  TrackingSummary summary_;
  std::optional<SubjectSelection> selection_;
  std::vector<std::optional<std::vector<double>>>
      chunk_statures_;  ///< a sample from each chunk that is stored
};

}  // namespace fanpose
