#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fanpose/timing/camera_clock.h"

namespace fanpose {

/// The frames that get a result, and their times.
struct Timeline {
  std::vector<FrameNumber> frames;  ///< increasing
  CameraClock clock;                ///< of those frame numbers
  /// If false, the clock is provisional: it puts the frames a median of 1 / kNominalFrameRateHz apart.
  bool has_known_rate = false;

  [[nodiscard]] std::optional<double> get_known_rate_hz() const {
    return has_known_rate ? std::optional(clock.frame_rate_hz) : std::nullopt;
  }
};

/// The frames that one camera recorded.
struct ViewFrames {
  std::span<const FrameNumber> frames;  ///< in the camera's own numbering
  FrameNumber frame_offset = 0;         ///< the camera's number of the recording's frame 0
};

/// Returns, for each frame of `range` that any view has, the number of views that have it.
std::map<FrameNumber, size_t> count_views_by_frame(std::span<const ViewFrames> views,
                                                   const FrameRange& range);

/// Returns the timeline of the frames in `range` that at least two views have.
Timeline build_timeline(std::span<const ViewFrames> views, const FrameRange& range,
                        std::optional<double> frame_rate_hz);

}  // namespace fanpose
