#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/geometry/camera.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

struct JointRayOptions {
  /// If positive, a view without a selected candidate contributes the detector's guess, with this as its
  /// score.
  double guess_score = 0;
  std::optional<size_t> excluded_view;
};

/// The score at which a guess places a hidden joint, but hardly moves one that has a detection.
inline constexpr double kGuessScore = 0.02;

/// Returns the rays through the selected candidates of `joint`, each weighted by its score times its view's
/// reliability.
std::vector<WeightedRay> collect_joint_rays(std::span<const ViewObservation> views,
                                            std::span<const Camera> cameras, size_t joint,
                                            const JointRayOptions& options = {});

}  // namespace fanpose
