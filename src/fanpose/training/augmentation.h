#pragma once

#include <optional>
#include <vector>

#include "fanpose/base/random.h"
#include "fanpose/detection/forest_detector.h"

namespace fanpose {

bool is_colourless(const cv::Mat& image);

/// The part of an image round one person, with their true joints in its pixels. A background has no joints.
struct TrainingCrop {
  cv::Mat image;
  Crop crop;
  std::vector<std::optional<Vector2d>> joints;

  /// Keeps no more pixels than training needs.
  static TrainingCrop of(const cv::Mat& image, const Crop& crop, std::vector<std::optional<Vector2d>> joints);
};

/// A portrait as a forest sees it once it is mirrored, tilted, scaled and relit at random.
struct AugmentedSample {
  cv::Mat channels;
  std::vector<std::optional<cv::Point2f>> targets;  ///< in the channels' cells
  bool is_decoy = false;  ///< the person, if any, is far from the size or the place that a crop gives them

  /// `liberty` scales the changes, and at 0 there are none.
  static AugmentedSample of(const TrainingCrop& training_crop, const Skeleton& skeleton, double liberty,
                            bool is_decoy, Random& random);

  /// To the nearest target.
  [[nodiscard]] std::pair<float, int> nearest_to(const cv::Point2f& cell, int among) const;
};

}  // namespace fanpose
