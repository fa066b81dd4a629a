#pragma once

#include <span>

#include "fanpose/scene/person.h"

namespace fanpose {

/// The setting `search.min_support` and trained models are calibrated against these values.
struct SupportOptions {
  double ray_scale_statures = 0.03;  ///< the ray residual at which a candidate counts half
  double bone_tolerance_statures =
      0.08;  ///< the largest deviation of a plausible bone from the skeleton's length
};

/// Returns the evidence that the person is real, as a number of views: the mean over the joints of the summed
/// scores of the selected candidates that agree with the pose, times the fraction of plausible bones.
double compute_support(const PersonEstimate& person, std::span<const Camera> cameras,
                       const Skeleton& skeleton, double stature, const SupportOptions& options = {});

/// Returns, for each view, the median distance in statures between the rays of its primary candidates and the
/// pose, or infinity if it shares too few joints with other views. It is at least half the pose's proportion
/// error, since false detections can agree on a distorted body. A low value confirms the view's 2D pose,
/// however unusual that looks.
std::vector<double> compute_view_residuals(const PersonEstimate& person, std::span<const Camera> cameras,
                                           const Skeleton& skeleton, double stature);

/// A view with a lower residual is confirmed. Chosen on HumanEva's full-frame detections.
inline constexpr double kConfirmingResidualStatures = 0.012;

/// Returns `person.support`, discounted for views in which the person is small or partly outside the image.
double compute_visibility_score(const PersonEstimate& person, std::span<const Camera> cameras);

}  // namespace fanpose
