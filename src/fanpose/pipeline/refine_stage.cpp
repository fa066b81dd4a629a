#include "fanpose/pipeline/refine_stage.h"

#include <algorithm>
#include <cmath>

#include "fanpose/refinement/finalization.h"

namespace fanpose {

WindowRefiner::WindowRefiner(const TrackedRun& run, const TrackIndex& index, const RunContext& context,
                             const WindowOptions& options)
    : run_(run), index_(index), context_(context) {
  if (index.is_temporal) {
    const double margin_seconds =
        std::max(options.min_margin_seconds, context.settings.refinement.max_gap_seconds);
    margin_frames_ = static_cast<size_t>(
        std::min<double>(options.max_margin_frames, std::ceil(margin_seconds / index.timing.step_seconds)));
  }
  const size_t window_frames =
      std::max(options.min_window_frames, options.window_to_margin_ratio * margin_frames_);
  const size_t window_chunks = std::max<size_t>(1, window_frames / context.settings.chunk_frames);
  window_count_ = (run.chunk_paths.size() + window_chunks - 1) / window_chunks;
}

std::vector<WindowRefiner::ChunkResults> WindowRefiner::refine_window(size_t window) const {
  const std::vector<size_t>& starts = index_.chunk_starts;
  const size_t first_chunk = window * run_.chunk_paths.size() / window_count_;
  const size_t end_chunk = (window + 1) * run_.chunk_paths.size() / window_count_;
  const size_t leading_margin = std::min(margin_frames_, starts[first_chunk]);
  const size_t trailing_margin = std::min(margin_frames_, starts.back() - starts[end_chunk]);

  std::optional<TemporalModel> temporal_model;
  if (index_.is_temporal) temporal_model.emplace(index_.bodies, context_.settings.refinement);
  std::vector<FrameResult> results = finalize_frames(
      {read_identified_frames(starts[first_chunk] - leading_margin, starts[end_chunk] + trailing_margin),
       leading_margin, trailing_margin},
      {run_.record.cameras, context_.models, context_.settings.estimator}, temporal_model);

  std::vector<ChunkResults> chunks;
  for (size_t chunk = first_chunk; chunk < end_chunk; ++chunk) {
    const auto frames =
        std::span(results).subspan(starts[chunk] - starts[first_chunk], starts[chunk + 1] - starts[chunk]);
    std::ranges::move(frames, std::back_inserter(chunks.emplace_back(chunk).frames));
  }
  return chunks;
}

std::vector<TrackedFrame> WindowRefiner::read_identified_frames(size_t first, size_t end) const {
  const std::vector<size_t>& starts = index_.chunk_starts;
  std::vector<TrackedFrame> frames;
  for (size_t chunk = std::ranges::upper_bound(starts, first) - starts.begin() - 1; starts[chunk] < end;
       ++chunk) {
    context_.interruption.check();
    std::vector<TrackedFrame> tracked = run_.read_chunk_mm(chunk).frames;
    for (size_t position = std::max(first, starts[chunk]); position < std::min(end, starts[chunk + 1]);
         ++position)
      frames.push_back(apply_track_index(std::move(tracked[position - starts[chunk]]), position, index_,
                                         run_.record.cameras.size(), run_.record.skeleton.size()));
  }
  return frames;
}

}  // namespace fanpose
