#pragma once

#include <vector>

#include "fanpose/body/person_detection.h"
#include "fanpose/detection/network.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// BlazePose's person detector. It finds people who are roughly upright in a window and fill half of it.
class PersonDetector {
 public:
  PersonDetector(const fs::path& file, int threads);

  /// Best first, each person once.
  [[nodiscard]] std::vector<PersonDetection> find(const cv::Mat& image, const Crop& window,
                                                  double min_score) const;

 private:
  Network network_;
};

/// Best first, with the sightings of one person merged into their weighted mean.
std::vector<PersonDetection> merge_detections(std::vector<PersonDetection> detections);

}  // namespace fanpose
