#pragma once

#include <span>
#include <vector>

#include "fanpose/io/results/result_directory.h"
#include "fanpose/io/results/run_yaml.h"

namespace fanpose {

/// Throws InputError unless it can be the folder for so many recordings' results.
void check_output(const fs::path& output, size_t recordings);

/// `output` itself for one recording; for several, each one's path below their common parent within it.
std::vector<ResultDirectory> assign_result_directories(std::span<const fs::path> recordings,
                                                       const fs::path& output);

/// Without `force`, throws InputError unless the folder is new, empty, or holds results of the same inputs
/// and settings.
void check_replaceable(const ResultDirectory& results, const RunRecord& planned, bool force);

}  // namespace fanpose
