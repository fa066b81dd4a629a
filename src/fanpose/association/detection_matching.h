#pragma once

#include <span>
#include <vector>

#include "fanpose/association/residuals.h"
#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/person_detection.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

/// The deviations are the typical errors of BlazePose's person detector.
struct DetectionMatchingOptions {
  ResidualDeviations deviations = {.ray_statures = 0.1, .log_scale = 0.3};
  double up_deviation_radians = 0.6;
  double min_pair_agreement = 0.05;  ///< the product of two detections' agreements with their hypothesis
  size_t max_detections_per_view = 10;
};

/// Returns whether two hypotheses are so close in position, direction and stature that they describe one
/// person.
bool is_same_body(const BodyHypothesis& first, const BodyHypothesis& second);

/// Returns a hypothesis for each pair of detections in different views that agree in position, size and
/// direction. They are sorted by their support in all views, and duplicates are removed. `detections` has one
/// list per camera, best first.
std::vector<BodyHypothesis> match_detections(std::span<const std::vector<PersonDetection>> detections,
                                             std::span<const Camera> cameras,
                                             const DetectionMatchingOptions& options = {});

}  // namespace fanpose
