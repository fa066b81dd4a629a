#pragma once

#include <span>

#include "fanpose/base/files.h"

namespace fanpose {

/// Fits the layout terms to BVH and AMC files, or folders of them, and returns the number of clips.
size_t fit_layout_to_motions(std::span<const fs::path> motions, const fs::path& skeleton_file,
                             const fs::path& output);

}  // namespace fanpose
