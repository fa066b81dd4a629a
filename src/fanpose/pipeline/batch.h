#pragma once

#include <span>
#include <string>
#include <vector>

#include "fanpose/io/results/batch_yaml.h"
#include "fanpose/io/results/result_directory.h"

namespace fanpose {

/// Checks that `members` can join the results that `output` already holds. Throws InputError if one of their
/// recordings has results under another path, or if other results have another method. With `force`, it
/// deletes those under another path instead, and allows another method.
void check_batch_extension(const fs::path& output, std::span<const BatchMember> members,
                           const TextMap& settings, bool force);

/// Adds `members` to the batch.yaml of `output`.
void record_batch(const fs::path& output, std::span<const BatchMember> members, const TextMap& settings,
                  bool force);

/// Throws InputError if the results in `directories`, which lie in `batch`, hold a recording twice or differ
/// in their method. Returns notes on lesser differences, and on members without results.
std::vector<std::string> check_poolable(const fs::path& batch, std::span<const ResultDirectory> directories);

}  // namespace fanpose
