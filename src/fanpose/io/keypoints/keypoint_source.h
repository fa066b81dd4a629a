#pragma once

#include <string>
#include <vector>

#include "fanpose/body/keypoints.h"
#include "fanpose/io/sources/frame_source.h"

namespace fanpose {

/// One camera's keypoints from another tool.
class KeypointSource : public FrameSource {
 public:
  /// Empty if the files do not name their points.
  [[nodiscard]] virtual std::vector<std::string> get_point_names() const { return {}; }

  /// The source must have `frame`. Throws InputError if it is damaged. Any thread may call it.
  [[nodiscard]] virtual KeypointFrame read(FrameNumber frame) const = 0;
};

}  // namespace fanpose
