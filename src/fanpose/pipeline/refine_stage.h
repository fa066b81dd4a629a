#pragma once

#include <vector>

#include "fanpose/pipeline/link_stage.h"

namespace fanpose {

/// The recording is refined in windows of whole chunks, which bounds the memory and lets threads share the
/// work.
struct WindowOptions {
  /// The context on each side of a window, which is longer than the smoothing reaches. It is extended to
  /// `refinement.max_gap_seconds`, so that a gap at a border is filled too.
  double min_margin_seconds = 1.0 / 3;
  size_t max_margin_frames = 200;  ///< bounds the memory at very high frame rates
  size_t min_window_frames = 200;
  size_t window_to_margin_ratio = 8;  ///< keeps the repeated work small
};

/// Turns tracked chunks into results, one window at a time. Any thread may call it. It refers to its
/// arguments.
class WindowRefiner {
 public:
  struct ChunkResults {
    size_t chunk = 0;
    std::vector<FrameResult> frames;
  };

  WindowRefiner(const TrackedRun& run, const TrackIndex& index, const RunContext& context,
                const WindowOptions& options = {});

  [[nodiscard]] size_t get_window_count() const { return window_count_; }
  [[nodiscard]] std::vector<ChunkResults> refine_window(size_t window) const;

 private:
  /// Returns the frames at positions `first` to `end` of the index.
  [[nodiscard]] std::vector<TrackedFrame> read_identified_frames(size_t first, size_t end) const;

  const TrackedRun& run_;
  const TrackIndex& index_;
  const RunContext& context_;
  size_t margin_frames_ = 0;
  size_t window_count_ = 0;
};

}  // namespace fanpose
