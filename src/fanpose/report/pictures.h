#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/geometry/camera.h"

namespace fanpose {

/// Packs all views of a frame into one picture, so that a page cannot show them out of step.
class PictureSheet {
 public:
  explicit PictureSheet(std::span<const Camera> cameras);

  [[nodiscard]] const std::vector<cv::Rect>& tiles() const { return tiles_; }

  /// An empty image leaves its tile dark.
  [[nodiscard]] cv::Mat pack(std::span<const cv::Mat> images) const;

 private:
  std::vector<cv::Rect> tiles_;
  cv::Size size_;
};

}  // namespace fanpose
