#pragma once

#include <algorithm>
#include <span>

#include "fanpose/base/frame_range.h"

namespace fanpose {

/// Splits a timeline's frames into chunks of a fixed length, which does not depend on the thread count.
struct FrameSchedule {
  std::span<const FrameNumber> frames;
  size_t chunk_length = 1;
  size_t overlap = 0;  ///< frames that a chunk repeats from its predecessors

  [[nodiscard]] size_t get_chunk_count() const { return (frames.size() + chunk_length - 1) / chunk_length; }

  /// Returns how many of the first frames of `chunk` belong to earlier chunks.
  [[nodiscard]] size_t get_lead_in_count(size_t chunk) const {
    return std::min(overlap, chunk * chunk_length);
  }

  /// Includes the lead-in.
  [[nodiscard]] std::span<const FrameNumber> get_chunk_frames(size_t chunk) const {
    return frames.first(std::min((chunk + 1) * chunk_length, frames.size()))
        .subspan(chunk * chunk_length - get_lead_in_count(chunk));
  }
};

}  // namespace fanpose
