#pragma once

#include <CLI/CLI.hpp>

#include "fanpose/base/frame_range.h"

namespace fanpose::cli {

inline void add_frames_option(CLI::App& command, FrameRange& frames) {
  command
      .add_option_function<std::string>(
          "--frames", [&frames](const std::string& text) { frames = FrameRange::parse(text); },
          "Only these frames, both ends included")
      ->type_name("FIRST:LAST[:STEP]");
}

}  // namespace fanpose::cli
