#pragma once

#include <opencv2/core/mat.hpp>

namespace fanpose::forest {

inline constexpr int kCellPx = 2;
inline constexpr int kChannels = 16;
/// A tree looks at cells less than this far from its own, so channels have a border this wide.
inline constexpr int kReach = 24;

/// For each cell of a BGR picture: brightness, two colours, gradient strength and four gradient directions,
/// sharp and then blurred. A cell's bytes lie together.
cv::Mat channels_of(const cv::Mat& picture);

}  // namespace fanpose::forest
