#pragma once

#include <span>
#include <vector>

#include "fanpose/io/results/run_yaml.h"

namespace fanpose {

/// A recording that a batch was asked to process.
struct BatchMember {
  fs::path recording;
  fs::path results;  ///< relative to the batch's directory
};

std::string format_batch(std::span<const BatchMember> members, const TextMap& settings);

std::vector<BatchMember> read_batch_members(const fs::path& file);

}  // namespace fanpose
