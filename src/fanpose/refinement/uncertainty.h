#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/scene/person.h"

namespace fanpose {

/// Lengths are in statures. The defaults were chosen on the benchmark recordings, so the figures for those
/// are not held out.
struct UncertaintyOptions {
  double pooling_seconds = 0.09;  ///< the features of the frames within this time are added up

  double ray_loss_scale = 0.028;   ///< the residual at which a ray constrains its joint half as much
  double prior_constraint = 0.3;   ///< what the bones and the motion contribute, in rays
  double max_ray_residual = 0.12;  ///< of a primary candidate
  double max_bone_residual = 0.2;

  /// The weights of the features in the variance.
  double covariance_weight = 3e-4;
  double marginal_residual_weight = 0.9;
  double primary_residual_weight = 0.45;
  double pose_bone_weight = 3.5;
  double limb_bone_weight = 0.7;
  double child_variance_weight = 0.7;  ///< an elbow or a knee is displaced by the error of the joint below it
  double variance_growth_per_limb_joint = 0.23;

  double median_error_deviations = 0.45;
  double min_error = 0.022;  ///< no detector places a joint exactly where a motion capture system does
  double single_frame_ray_deviation = 0.01;  ///< assumed for a frame without a track, which cannot measure it
  double error_tail_exponent = 4;            ///< of the errors' log-logistic distribution
};

/// The predictors of one joint's error, as sums over one frame or several. Lengths are in statures.
struct UncertaintyFeatures {
  double frame_count = 0;
  double covariance_trace = 0;  ///< high if the probable rays are few, weak or nearly parallel
  double marginal_sum = 0;
  double marginal_squared_residual = 0;  ///< of all candidates, weighted by their marginals
  double primary_weight = 0;
  double primary_residual = 0;            ///< of the primary candidates, whether selected or not
  double pose_squared_bone_residual = 0;  ///< the mean over all bones
  double limb_squared_bone_residual = 0;  ///< of the joint's own bone, if it is in a limb

  UncertaintyFeatures& operator+=(const UncertaintyFeatures& other);
};

/// Returns the features of each joint of a person with marginals. The skeleton's proportions stand in for any
/// of `bone_lengths` that is absent, or for all if it is empty.
std::vector<UncertaintyFeatures> extract_uncertainty_features(
    const PersonEstimate& person, std::span<const Camera> cameras, const Skeleton& skeleton,
    std::span<const std::optional<double>> bone_lengths, const UncertaintyOptions& options);

/// Sets `result.uncertainty_mm` and `result.confidence` for each joint of its pose. The features predict the
/// detector's error, and the variances what the rays leave undetermined.
void estimate_joint_uncertainty(std::span<const UncertaintyFeatures> features,
                                std::span<const double> position_variances_mm2, const Skeleton& skeleton,
                                const UncertaintyOptions& options, PersonResult& result);

}  // namespace fanpose
