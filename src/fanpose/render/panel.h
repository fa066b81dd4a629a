#pragma once

#include <string>

#include <opencv2/core/mat.hpp>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// Scores from 0 to 1 on a grid that lies over an image.
struct Heatmap {
  cv::Mat1f scores;  ///< empty for none
  cv::Matx23d image_from_cell;
};

/// A view's place in a picture. Points are given in the view's own pixels, and widths in the picture's.
class Panel {
 public:
  /// Draws into `canvas`, which shows an image of `image_size` scaled to fit.
  Panel(cv::Mat canvas, cv::Size image_size);

  void show(const cv::Mat& image);
  void show(const Heatmap& heatmap);
  void line(const Vector2d& from, const Vector2d& to, const cv::Scalar& colour, int width_px);
  void dot(const Vector2d& centre, const cv::Scalar& colour, double radius_px);
  /// Dark inside, so that it reads as hollow over any image and any line.
  void ring(const Vector2d& centre, const cv::Scalar& colour, double radius_px);
  void cross(const Vector2d& centre, const cv::Scalar& colour, double radius_px);
  /// Returns the x at which the text ends.
  double text(const Vector2d& left_middle, const std::string& words, const cv::Scalar& colour);
  /// In the top left corner, on a dark ground.
  void title(const std::string& words);

 private:
  /// In OpenCV's fixed point, for drawing between pixels.
  [[nodiscard]] cv::Point locate(const Vector2d& pixel) const;

  cv::Mat canvas_;
  Vector2d scale_;
};

}  // namespace fanpose
