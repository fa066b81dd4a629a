#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fanpose/base/files.h"

namespace fanpose {

/// For each camera, the footage that bears its name, if any does. `footage` is relative to the recording.
/// The same name wins over a longer one such as "cam1_left", and that over a shared number alone.
/// Throws InputError where two matches are equally good.
std::vector<std::optional<size_t>> pair_cameras(std::span<const std::string> cameras,
                                                std::span<const fs::path> footage);

}  // namespace fanpose
