#pragma once

#include <cmath>

#include "fanpose/base/frame_range.h"

namespace fanpose {

/// The rate that is assumed for a sequence of frames until a file, a setting or an estimate gives one.
inline constexpr double kNominalFrameRateHz = 30;

/// Maps one camera's frame numbers to seconds on the recording's time axis.
struct CameraClock {
  double frame_rate_hz = kNominalFrameRateHz;
  FrameNumber frame_offset = 0;  ///< the camera's frame at time 0

  [[nodiscard]] double get_timestamp(FrameNumber frame) const {
    return static_cast<double>(frame - frame_offset) / frame_rate_hz;
  }
  [[nodiscard]] FrameNumber find_nearest_frame(double timestamp_seconds) const {
    return std::llround(timestamp_seconds * frame_rate_hz) + frame_offset;
  }
};

}  // namespace fanpose
