#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/geometry/camera.h"
#include "fanpose/render/panel.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

struct OverlayOptions {
  bool candidates = false;
  /// Draws in each view the lines on which the other views place this joint.
  std::optional<int> epipolar_joint;
};

/// Draws a frame's views side by side with the detected parts, above a legend.
class Overlay {
 public:
  Overlay(std::span<const Camera> cameras, const Skeleton& skeleton, const OverlayOptions& options);

  /// Even both ways, as video codecs need.
  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] cv::Rect place_of(size_t view) const { return places_[view]; }

  /// `images` and `heatmaps` have an entry for each camera, which may be empty.
  [[nodiscard]] cv::Mat draw(const FrameResult& result, std::span<const cv::Mat> images,
                             std::span<const Pose> truths, std::span<const Heatmap> heatmaps) const;

 private:
  void draw_truth(Panel& panel, const Camera& camera, const Pose& truth) const;
  void draw_epipolar_lines(Panel& panel, size_t view, const PersonResult& person, int joint) const;
  void draw_person(Panel& panel, size_t view, const PersonResult& person) const;
  void draw_legend(cv::Mat& picture, const FrameResult& result, bool has_truth) const;

  std::span<const Camera> cameras_;
  const Skeleton& skeleton_;
  OverlayOptions options_;
  std::vector<cv::Rect> places_;
  cv::Size size_;
};

}  // namespace fanpose
