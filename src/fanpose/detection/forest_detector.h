#pragma once

#include "fanpose/detection/image_detector.h"
#include "fanpose/forest/forest.h"

namespace fanpose {

/// A crop, as the square of cells that a forest votes on.
struct CellGrid {
  static constexpr int kCropCells = 64;

  Crop crop;
  int cells = kCropCells;

  /// With the border that the trees look into.
  [[nodiscard]] cv::Mat picture(const cv::Mat& image) const;
  [[nodiscard]] cv::Matx23d image_from_cell() const;
};

/// A forest's targets are the joints, and then the middle of each joint's bone, which the root lacks.
inline int forest_targets(const Skeleton& skeleton) { return 2 * skeleton.size() - 1; }
inline int bone_target(const Skeleton& skeleton, int joint) { return skeleton.size() + joint - 1; }

/// Randomised trees that were trained on a lab's own images.
class ForestDetector : public ImageDetector {
 public:
  ForestDetector(forest::Forest forest, Skeleton skeleton, double min_score);

  [[nodiscard]] std::vector<PersonDetection> find_people(const cv::Mat& image, const Crop& window,
                                                         const SearchStage& stage) const override;
  [[nodiscard]] PartMaps find_parts(const cv::Mat& image, const Crop& crop) const override;
  [[nodiscard]] const JointRegressors& get_regressors() const override { return regressors_; }

 private:
  [[nodiscard]] cv::Mat compute_channels(const cv::Mat& image, const CellGrid& grid) const;
  void add_detections(const cv::Mat& image, const CellGrid& grid,
                      std::vector<PersonDetection>& detections) const;

  forest::Forest forest_;
  Skeleton skeleton_;
  double min_score_;
  JointRegressors regressors_;
};

}  // namespace fanpose
