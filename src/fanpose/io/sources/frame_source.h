#pragma once

#include <vector>

#include "fanpose/base/frame_range.h"

namespace fanpose {

/// One camera's recorded frames: images or keypoints.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// In the camera's own numbering: increasing, and never empty.
  [[nodiscard]] virtual const std::vector<FrameNumber>& get_frames() const = 0;
};

}  // namespace fanpose
