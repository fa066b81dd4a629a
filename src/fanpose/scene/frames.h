#pragma once

#include <string>
#include <vector>

#include "fanpose/base/frame_range.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// A 2D pose that no other view confirmed.
struct UnmatchedObservation {
  int view = 0;
  ViewObservation observation;
};

/// The tracker's output for one frame.
struct TrackedFrame {
  FrameNumber frame = 0;
  double timestamp_seconds = NAN;
  std::vector<PersonEstimate> people;
  std::vector<UnmatchedObservation> unmatched;

  /// Calls `visit` with a reference to the frame's timestamp and to each observation's.
  void for_each_timestamp(auto visit) {
    visit(timestamp_seconds);
    for (PersonEstimate& person : people) {
      for (ViewObservation& view : person.views) visit(view.timestamp_seconds);
    }
    for (UnmatchedObservation& entry : unmatched) visit(entry.observation.timestamp_seconds);
  }
};

/// Consecutive frames that were tracked independently of all others.
struct TrackedChunk {
  std::vector<TrackedFrame>
      lead_in;  ///< the last frames of the previous chunk, as this chunk's tracker saw them
  std::vector<TrackedFrame> frames;
  std::vector<std::string> read_errors;  ///< one per camera frame that could not be read
};

struct FrameResult {
  FrameNumber frame = 0;
  std::vector<PersonResult> people;
};

}  // namespace fanpose
