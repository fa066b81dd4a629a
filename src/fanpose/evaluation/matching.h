#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/body/skeleton.h"

namespace fanpose {

/// A joint that is missing, or further off than this, counts as this far off.
inline constexpr double kErrorCapMm = 500;

/// For each true person, a different reported one, nearest pairs first by their mean capped error over
/// `joints`. A pair needs one joint within the cap.
std::vector<std::optional<size_t>> match_people(std::span<const Pose> reported, std::span<const Pose> truths,
                                                std::span<const int> joints);

}  // namespace fanpose
