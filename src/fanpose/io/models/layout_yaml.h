#pragma once

#include <string>

#include "fanpose/base/files.h"
#include "fanpose/body/layout.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// Throws InputError if the file was fitted for other joints than the skeleton's.
PairwiseJointPrior read_layout(const fs::path& file, const Skeleton& skeleton);

std::string format_layout(const PairwiseJointPrior& layout);

}  // namespace fanpose
