#pragma once

#include <span>
#include <string>

#include "fanpose/geometry/camera.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// One line of frames.jsonl, with its line end.
std::string frames_jsonl_line(const FrameResult& result, std::span<const Camera> cameras,
                              const Skeleton& skeleton);

}  // namespace fanpose
