#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace fanpose {

/// How long something must be observed to count. The frame count keeps a low frame rate from reducing that to
/// one observation.
struct MinDuration {
  double seconds = 0;
  size_t frame_count = 0;

  /// Returns the number of frames that are needed if they are `step_seconds` apart.
  [[nodiscard]] size_t to_frame_count(double step_seconds) const {
    return std::max(frame_count, static_cast<size_t>(std::lround(seconds / step_seconds)));
  }
};

}  // namespace fanpose
