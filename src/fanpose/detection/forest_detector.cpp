#include "fanpose/detection/forest_detector.h"

#include <algorithm>
#include <numbers>

#include <Eigen/Geometry>
#include <opencv2/imgproc.hpp>

#include "fanpose/detection/crop.h"

namespace fanpose {

cv::Mat CellGrid::picture(const cv::Mat& image) const {
  const int all_cells = cells + 2 * forest::kReach;
  return warp_crop(image, {crop.centre, crop.to_top * all_cells / cells}, all_cells * forest::kCellPx,
                   cv::BORDER_REPLICATE);
}

cv::Matx23d CellGrid::image_from_cell() const {
  // A cell's middle lies between its pixels.
  constexpr double kShift = (forest::kCellPx - 1) / 2.0 / forest::kCellPx;
  return image_from_crop(crop, cells) * cv::Matx33d(1, 0, kShift, 0, 1, kShift, 0, 0, 1);
}

ForestDetector::ForestDetector(forest::Forest forest, Skeleton skeleton, double min_score)
    : forest_(std::move(forest)), skeleton_(std::move(skeleton)), min_score_(min_score) {
  for (int joint = 0; joint < skeleton_.size(); ++joint) regressors_.push_back({{{joint, 1.0}}});
}

cv::Mat ForestDetector::compute_channels(const cv::Mat& image, const CellGrid& grid) const {
  cv::Mat picture = grid.picture(image);
  if (forest_.is_grey) {
    cv::cvtColor(picture, picture, cv::COLOR_BGR2GRAY);
    cv::cvtColor(picture, picture, cv::COLOR_GRAY2BGR);
  }
  return forest::channels_of(picture);
}

void ForestDetector::add_detections(const cv::Mat& image, const CellGrid& grid,
                                    std::vector<PersonDetection>& detections) const {
  const cv::Mat1f scores =
      forest_.centre_odds.probabilities(forest_.centre_votes(compute_channels(image, grid)));
  const Vector2d to_top = grid.crop.to_top * CellGrid::kCropCells / grid.cells / kCropMargin;
  for (const Candidate& peak : find_peaks(scores, grid.image_from_cell(), min_score_))
    detections.push_back({peak.pixel, peak.pixel + to_top, peak.score});
}

std::vector<PersonDetection> ForestDetector::find_people(const cv::Mat& image, const Crop& window,
                                                         const SearchStage& stage) const {
  // The trees are trained on one scale and small rotations, so several scales are tried. The part network's
  // stage adds the angles between those of the other stages.
  const std::vector<double> degrees = stage.uses_part_network
                                          ? std::vector<double>{30, 60, 120, 150, 210, 240, 300, 330}
                                          : std::vector<double>{0};
  std::vector<PersonDetection> candidates;
  for (const double angle : degrees) {
    const Crop rotated{window.centre, Eigen::Rotation2Dd(angle * std::numbers::pi / 180) * window.to_top};
    for (const int cells : {48, 60, 76, 96, 120}) add_detections(image, {rotated, cells}, candidates);
  }
  std::ranges::stable_sort(candidates, std::greater(), &PersonDetection::score);
  std::vector<PersonDetection> distinct;
  for (const PersonDetection& detection : candidates) {
    if (std::ranges::none_of(distinct, [&](const PersonDetection& better) {
          return (better.pelvis - detection.pelvis).norm() < 0.5 * better.radius();
        }))
      distinct.push_back(detection);
  }
  return distinct;
}

PartMaps ForestDetector::find_parts(const cv::Mat& image, const Crop& crop) const {
  const CellGrid grid{crop};
  std::vector<cv::Mat1f> maps = forest_.part_votes(compute_channels(image, grid));
  for (size_t target = 0; target < maps.size(); ++target)
    maps[target] = forest_.odds[target].probabilities(maps[target]);
  return {.crop = crop,
          .heatmap = [maps](int channel) { return maps[channel]; },
          .image_from_cell = grid.image_from_cell(),
          .limb_map =
              [maps, this](int joint) {
                return cv::Mat1f(maps[bone_target(skeleton_, joint)] +
                                 maps[bone_target(skeleton_, skeleton_.mirror(joint))]);
              }};
}

}  // namespace fanpose
