#pragma once

#include <span>

#include "fanpose/pipeline/evaluate.h"

namespace fanpose {

/// The error over time, the error of each joint and the PCK curve as SVG, each with a series for every
/// evaluation. They go into `subdirectory` of `output`, or into `output` itself if that is empty. Edited
/// plots need `force`.
void write_plots(const fs::path& output, const fs::path& subdirectory,
                 std::span<const Evaluation> evaluations, bool force);

}  // namespace fanpose
