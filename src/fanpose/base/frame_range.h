#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace fanpose {

using FrameNumber = int64_t;

/// Both ends are included.
struct FrameRange {
  FrameNumber first = 0;
  FrameNumber last = std::numeric_limits<FrameNumber>::max();
  FrameNumber step = 1;

  /// Reads FIRST:LAST[:STEP], where either end may be left out, or a single number.
  static FrameRange parse(std::string_view text);

  bool operator==(const FrameRange&) const = default;
  [[nodiscard]] bool contains(FrameNumber frame) const {
    return frame >= first && frame <= last && (frame - first) % step == 0;
  }
};

}  // namespace fanpose
