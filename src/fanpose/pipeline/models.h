#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "fanpose/body/network_card.h"
#include "fanpose/detection/part_detector.h"
#include "fanpose/estimation/pose_model.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose {

/// Reads a card. Unless it names a person detector, it gets the one that comes with fanpose.
NetworkCard load_network_card(const fs::path& file, const Skeleton& skeleton);

/// Loads the settings' forest if they name one, and else their network.
std::unique_ptr<ImageDetector> load_detector(const Settings& settings, const Skeleton& skeleton,
                                             bool allows_bf16 = false);

/// All trained models that the settings name. They are loaded once, and shared by all threads and recordings.
class Models : public PoseModel {
 public:
  explicit Models(const Settings& settings);

  /// The image detector is loaded by the first call, since keypoints need none. `is_video` allows bf16, whose
  /// rounding the fit over time evens out.
  [[nodiscard]] PartDetector get_part_detector(bool is_video) const;

  const JointMap joint_map;

 private:
  Settings settings_;
  mutable std::mutex mutex_;
  mutable std::map<bool, std::unique_ptr<ImageDetector>> detectors_;  ///< by whether they allow bf16
};

}  // namespace fanpose
