#pragma once

#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// The sizes that every person of a chunk must have.
struct ChunkShape {
  size_t view_count = 0;
  size_t joint_count = 0;
};

// A writer replaces the file atomically. A reader throws InputError unless the file holds a chunk of `shape`.

/// A chunk that waits to be linked. Its lengths are in the calibration's unit.
void write_tracked_chunk(const fs::path& file, const TrackedChunk& chunk);
/// A timestamp is NaN if the file has none, as in version 0.1.0.
TrackedChunk read_tracked_chunk(const fs::path& file, const ChunkShape& shape);

/// A chunk of finished results, in millimetres.
void write_result_chunk(const fs::path& file, std::vector<FrameResult> frames);
std::vector<FrameResult> read_result_chunk(const fs::path& file, const ChunkShape& shape);

/// Detects a chunk that is stored under another chunk's name.
class ChunkOrderCheck {
 public:
  /// Throws InputError unless `first_frame` is later than the frames of all earlier calls.
  void add_chunk(const fs::path& file, FrameNumber first_frame, FrameNumber last_frame);

 private:
  std::optional<FrameNumber> last_frame_;
};

}  // namespace fanpose
