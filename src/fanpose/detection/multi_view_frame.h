#pragma once

#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/base/frame_range.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// One camera's frame: an image, or another tool's keypoints. Both are empty if the camera lacks the frame.
struct CameraFrame {
  double timestamp_seconds = 0;
  cv::Mat image;  ///< 8-bit BGR
  KeypointFrame keypoints;
};

/// The input for one frame of the timeline.
struct MultiViewFrame {
  FrameNumber frame = 0;
  double timestamp_seconds = 0;
  std::vector<CameraFrame> views;
  std::vector<std::string> read_errors;  ///< one per view whose frame is damaged

  [[nodiscard]] std::vector<cv::Mat> get_images() const {
    std::vector<cv::Mat> images(views.size());
    std::ranges::transform(views, images.begin(), &CameraFrame::image);
    return images;
  }

  /// Returns an observation for each view, with its timestamp and no candidates.
  [[nodiscard]] std::vector<ViewObservation> make_empty_observations(size_t joint_count) const {
    std::vector<ViewObservation> observations(views.size(),
                                              {.parts = std::vector<PartObservation>(joint_count)});
    for (size_t view = 0; view < views.size(); ++view)
      observations[view].timestamp_seconds = views[view].timestamp_seconds;
    return observations;
  }
};

}  // namespace fanpose
