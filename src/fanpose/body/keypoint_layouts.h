#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fanpose/body/keypoints.h"

namespace fanpose {

/// The order of the points in files and networks that do not name them.
struct KeypointLayout {
  std::string name;
  std::vector<std::string> points;
};

/// Case and separators do not matter. On an unknown name, throws an InputError that reads "one of ...".
const KeypointLayout& layout_named(std::string_view name);

/// The layouts with that many points.
std::vector<const KeypointLayout*> layouts_of_size(size_t points);

/// Of layouts of one size, the one under which nearly all figures have a compact face. Null if none stands
/// out.
const KeypointLayout* layout_that_fits(std::span<const KeypointLayout* const> layouts,
                                       std::span<const Pose2D> figures);

}  // namespace fanpose
