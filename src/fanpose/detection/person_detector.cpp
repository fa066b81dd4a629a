#include "fanpose/detection/person_detector.h"

#include <algorithm>

#include "fanpose/base/error.h"
#include "fanpose/detection/crop.h"

namespace fanpose {
namespace {

constexpr int kWindowSidePx = 224;
constexpr size_t kAnchorCount = 2254;
/// A face box and four points; the first two points are the pelvis and the top.
constexpr size_t kValuesPerAnchor = 12;

/// The centre of each anchor, in the window's unit square.
std::vector<Vector2d> list_anchor_centres() {
  std::vector<Vector2d> centres;
  for (const auto& [cells, repeats] : {std::pair{28, 2}, {14, 2}, {7, 6}}) {
    for (int row = 0; row < cells; ++row) {
      for (int column = 0; column < cells; ++column) {
        centres.insert(centres.end(), repeats, Vector2d(column + 0.5, row + 0.5) / cells);
      }
    }
  }
  return centres;
}

}  // namespace

PersonDetector::PersonDetector(const fs::path& file, int threads)
    : network_(file, {kWindowSidePx, kWindowSidePx, Vector3d::Constant(127.5), Vector3d::Constant(127.5)},
               {"Identity", "Identity_1"}, {threads}) {
  if (network_.output_shapes()[0] != Network::Shape{kAnchorCount, kValuesPerAnchor} ||
      network_.output_shapes()[1] != Network::Shape{kAnchorCount})
    throw InputError(file, "is not BlazePose's person detector");
}

std::vector<PersonDetection> PersonDetector::find(const cv::Mat& image, const Crop& window,
                                                  double min_score) const {
  static const std::vector<Vector2d> anchors = list_anchor_centres();
  const std::vector<std::vector<float>> outputs = network_.run(warp_crop(image, window, kWindowSidePx));
  std::vector<PersonDetection> detections;
  for (size_t anchor = 0; anchor < kAnchorCount; ++anchor) {
    const double score = sigmoid(outputs[1][anchor]);
    if (score < min_score) continue;
    const auto point = [&](size_t first_value) {
      const float* offset = &outputs[0][anchor * kValuesPerAnchor + first_value];
      return window.to_image_pixel(anchors[anchor] + Vector2d(offset[0], offset[1]) / kWindowSidePx);
    };
    detections.push_back({point(4), point(6), score});
  }
  return merge_detections(std::move(detections));
}

std::vector<PersonDetection> merge_detections(std::vector<PersonDetection> detections) {
  std::ranges::stable_sort(detections, std::greater(), &PersonDetection::score);
  std::vector<PersonDetection> merged;
  while (!detections.empty()) {
    const PersonDetection best = detections.front();
    PersonDetection sum{Vector2d::Zero(), Vector2d::Zero()};
    std::erase_if(detections, [&](const PersonDetection& other) {
      if (std::max((other.pelvis - best.pelvis).norm(), (other.top - best.top).norm()) > 0.3 * best.radius())
        return false;
      sum = {sum.pelvis + other.score * other.pelvis, sum.top + other.score * other.top,
             sum.score + other.score};
      return true;
    });
    merged.push_back({sum.pelvis / sum.score, sum.top / sum.score, best.score});
  }
  return merged;
}

}  // namespace fanpose
