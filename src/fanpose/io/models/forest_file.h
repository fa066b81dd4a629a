#pragma once

#include <string>

#include "fanpose/base/files.h"
#include "fanpose/forest/forest.h"

namespace fanpose {

/// Throws InputError unless the file holds a whole forest with that many targets.
forest::Forest read_forest(const fs::path& file, int targets);

std::string format_forest(const forest::Forest& forest);

}  // namespace fanpose
