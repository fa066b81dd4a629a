#pragma once

#include <memory>

#include <opencv2/core/mat.hpp>

#include "fanpose/base/files.h"

namespace fanpose {

/// Writes H.264, which browsers and slide programs play.
class VideoWriter {
 public:
  /// The width and the height must be even.
  VideoWriter(const fs::path& file, cv::Size size, double fps);
  ~VideoWriter();

  /// 8-bit BGR.
  void add(const cv::Mat& image);
  /// The file is not complete without this.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fanpose
