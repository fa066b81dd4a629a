#include "fanpose/detection/search_windows.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

/// A person who needs a smaller tile than this has too few pixels for a pose.
constexpr double kMinTileSidePx = 160;

/// Centres of tiles that cover a length, each overlapping the next by at least a third.
std::vector<double> list_tile_centres(int length_px, double side_px) {
  if (length_px <= side_px) return {length_px / 2.0};
  const int steps = static_cast<int>(std::ceil((length_px - side_px) / (side_px * 2 / 3)));
  std::vector<double> centres;
  for (int step = 0; step <= steps; ++step)
    centres.push_back(side_px / 2 + (length_px - side_px) * step / steps);
  return centres;
}

}  // namespace

std::vector<Crop> list_search_windows(cv::Size image_size, const SearchStage& stage,
                                      const std::optional<Vector2d>& up) {
  const double side_px = stage.window_fraction * std::max(image_size.width, image_size.height);
  if (stage.window_fraction < 1 && (side_px < kMinTileSidePx || (stage.is_rotated && up))) return {};
  const Vector2d to_top = up.value_or(Vector2d(0, -1)).normalized() * side_px / 2;
  const Vector2d to_right(-to_top.y(), to_top.x());
  std::vector<Crop> windows;
  for (const Vector2d& direction :
       stage.is_rotated ? std::vector<Vector2d>{-to_top, to_right, -to_right} : std::vector{to_top}) {
    for (const double y : list_tile_centres(image_size.height, side_px)) {
      for (const double x : list_tile_centres(image_size.width, side_px))
        windows.push_back({{x, y}, direction});
    }
  }
  return windows;
}

void ChangeDetector::update(const cv::Mat& image) {
  constexpr double kThumbnailSidePx = 64;
  constexpr int kMinGreyChange = 10;
  scale_ = std::min(1.0, kThumbnailSidePx / std::max(image.cols, image.rows));
  cv::Mat thumbnail;
  cv::cvtColor(image, thumbnail, cv::COLOR_BGR2GRAY);
  cv::resize(thumbnail, thumbnail, {cvCeil(image.cols * scale_), cvCeil(image.rows * scale_)}, 0, 0,
             cv::INTER_AREA);
  if (thumbnail.size() != thumbnail_.size()) {
    thumbnail_ = thumbnail;
    changes_ = cv::Mat::ones(thumbnail.size(), CV_8U);
    return;
  }
  cv::absdiff(thumbnail, thumbnail_, changes_);
  changes_ = changes_ >= kMinGreyChange;
  thumbnail.copyTo(thumbnail_, changes_);
}

bool ChangeDetector::has_changed(const Crop& window) const {
  const double side = scale_ * window.side();
  const cv::Rect2d square(scale_ * window.centre.x() - side / 2, scale_ * window.centre.y() - side / 2, side,
                          side);
  const cv::Rect region = cv::Rect(square) & cv::Rect({}, changes_.size());
  return !region.empty() && cv::countNonZero(changes_(region)) > 0;
}

}  // namespace fanpose
