#pragma once

#include "fanpose/body/person_detection.h"
#include "fanpose/detection/part_maps.h"
#include "fanpose/detection/search_windows.h"

namespace fanpose {

/// Finds people and their parts in images. Any thread may call it.
class ImageDetector {
 public:
  virtual ~ImageDetector() = default;

  /// The people who are roughly upright in one window of a search.
  [[nodiscard]] virtual std::vector<PersonDetection> find_people(const cv::Mat& image, const Crop& window,
                                                                 const SearchStage& stage) const = 0;

  [[nodiscard]] virtual PartMaps find_parts(const cv::Mat& image, const Crop& crop) const = 0;

  /// How its maps' channels make the skeleton's joints.
  [[nodiscard]] virtual const JointRegressors& get_regressors() const = 0;
};

}  // namespace fanpose
