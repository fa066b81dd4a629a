#pragma once

#include <optional>

#include "fanpose/detection/part_detector.h"
#include "fanpose/estimation/person_estimator.h"
#include "fanpose/tracking/search_options.h"

namespace fanpose {

enum class HypothesisOrigin : uint8_t {
  kTrack,
  kSearch,  ///< less accurate, so the crops are refined to a third of `search.crop_tolerance`
};

/// Estimates a person from images, given roughly where they are.
struct CropEstimator {
  PersonEstimator estimator;
  PartDetector detector;
  SearchOptions options;

  /// Crops each image around `body`, detects the parts and estimates the pose, and repeats that while the
  /// pose implies different crops. Returns nullopt if the support is too low.
  [[nodiscard]] std::optional<PersonEstimate> estimate(const MultiViewFrame& frame, BodyHypothesis body,
                                                       HypothesisOrigin origin) const;
};

}  // namespace fanpose
