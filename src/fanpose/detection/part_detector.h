#pragma once

#include "fanpose/detection/image_detector.h"
#include "fanpose/detection/multi_view_frame.h"

namespace fanpose {

/// Turns an image detector's heatmaps into the candidates of a skeleton's joints.
struct PartDetector {
  const ImageDetector& image_detector;
  const Skeleton& skeleton;
  CandidateOptions options;

  /// Returns the person in `crop`. All candidates lie inside the image and pass `is_valid_pixel`, if that is
  /// given.
  [[nodiscard]] ViewObservation observe_crop(const CameraFrame& frame, const Crop& crop,
                                             const PixelFilter& is_valid_pixel = {}) const {
    const cv::Rect2d bounds(-0.5, -0.5, frame.image.cols, frame.image.rows);
    const auto is_usable = [&](const Vector2d& pixel) {
      return bounds.contains({pixel.x(), pixel.y()}) && (!is_valid_pixel || is_valid_pixel(pixel));
    };
    return {.crop = crop,
            .parts = extract_heatmap_candidates(image_detector.find_parts(frame.image, crop), is_usable,
                                                image_detector.get_regressors(), skeleton, options),
            .timestamp_seconds = frame.timestamp_seconds};
  }
};

}  // namespace fanpose
