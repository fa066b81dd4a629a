#pragma once

#include <cstdint>

#include "fanpose/base/files.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {

struct SynthRequest {
  fs::path output;
  uint64_t seed = 1;
  int frames = 60;
  int views = 4;
  double fps = 30;
  bool grey = false;
  FrameProgress on_frame = [](size_t) {};
};

/// Renders a recording in HumanEva's style, with truth.csv, into a folder that is new or empty.
void synthesize(const SynthRequest& request);

}  // namespace fanpose
