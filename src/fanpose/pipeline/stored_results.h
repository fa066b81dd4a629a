#pragma once

#include <functional>
#include <map>

#include "fanpose/io/results/chunk_file.h"
#include "fanpose/io/results/result_directory.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {

/// One recording's finished results.
struct StoredResults {
  explicit StoredResults(ResultDirectory where) : folder(std::move(where)), run(read_run(folder.run())) {}

  [[nodiscard]] std::vector<FrameResult> frames_of(size_t chunk) const;

  /// With one chunk in memory at a time.
  void for_each_frame(const std::function<void(const FrameResult&)>& visit) const;

  /// Each person's joints from their first frame to their last, with gaps where they were not found or have
  /// less than `min_confidence`.
  [[nodiscard]] std::map<int, PointSequence> read_sequences(double fps, double min_confidence = 0) const;

  /// `given`, or else the recording's. Throws InputError, which says what needs it, if there is neither, or
  /// if `given` contradicts the videos.
  [[nodiscard]] double fps(std::optional<double> given, std::string_view purpose) const;

  ResultDirectory folder;
  RunRecord run;
};

}  // namespace fanpose
