#include "fanpose/report/pictures.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace fanpose {

PictureSheet::PictureSheet(std::span<const Camera> cameras) {
  // JPEG's blocks must not straddle two views.
  constexpr int kBlockPx = 16;
  const double max_side_px = cameras.size() <= 6 ? 960 : 640;
  for (const Camera& camera : cameras) {
    const double scale = std::min(1.0, max_side_px / std::max(camera.width_px, camera.height_px));
    const cv::Rect& tile = tiles_.emplace_back(0, size_.height, cvCeil(scale * camera.width_px),
                                               cvCeil(scale * camera.height_px));
    size_ = {std::max(size_.width, tile.width), (tile.br().y + kBlockPx - 1) / kBlockPx * kBlockPx};
  }
}

cv::Mat PictureSheet::pack(std::span<const cv::Mat> images) const {
  cv::Mat sheet(size_, CV_8UC3, cv::Scalar::all(34));
  for (size_t view = 0; view < images.size(); ++view) {
    // Averaging is slow at most ratios, and up to 2 interpolation loses nothing.
    const bool shrinks_far = images[view].cols > 2 * tiles_[view].width;
    if (!images[view].empty())
      cv::resize(images[view], sheet(tiles_[view]), tiles_[view].size(), 0, 0,
                 shrinks_far ? cv::INTER_AREA : cv::INTER_LINEAR);
  }
  return sheet;
}

}  // namespace fanpose
