#pragma once

#include "fanpose/detection/image_detector.h"
#include "fanpose/detection/part_network.h"
#include "fanpose/detection/person_detector.h"

namespace fanpose {

/// A pretrained person detector and part network.
class NetworkDetector : public ImageDetector {
 public:
  NetworkDetector(std::unique_ptr<PersonDetector> people, std::unique_ptr<PartNetwork> parts,
                  JointRegressors regressors, double min_score, double min_presence)
      : people_(std::move(people)),
        parts_(std::move(parts)),
        regressors_(std::move(regressors)),
        min_score_(min_score),
        min_presence_(min_presence) {}

  [[nodiscard]] std::vector<PersonDetection> find_people(const cv::Mat& image, const Crop& window,
                                                         const SearchStage& stage) const override {
    if (!stage.uses_part_network) return people_->find(image, window, min_score_);
    const std::optional<PersonDetection> detection = parts_->find_person(image, window, min_presence_);
    return detection ? std::vector{*detection} : std::vector<PersonDetection>();
  }

  [[nodiscard]] PartMaps find_parts(const cv::Mat& image, const Crop& crop) const override {
    return parts_->run(image, crop);
  }
  [[nodiscard]] const JointRegressors& get_regressors() const override { return regressors_; }

 private:
  std::unique_ptr<PersonDetector> people_;
  std::unique_ptr<PartNetwork> parts_;
  JointRegressors regressors_;
  double min_score_;
  double min_presence_;
};

}  // namespace fanpose
