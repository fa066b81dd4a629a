#pragma once

#include <vector>

#include "fanpose/io/recording/file_format.h"

namespace fanpose {

/// Returns the files in `directory` and a few levels below it, except those in result directories.
std::vector<fs::path> list_files_recursively(const fs::path& directory);

/// Returns those of them that have a known format.
std::vector<DetectedFile> find_known_files(const fs::path& directory);

}  // namespace fanpose
