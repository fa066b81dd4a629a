#include "fanpose/refinement/uncertainty.h"

#include <cmath>
#include <numbers>

#include <Eigen/LU>

#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/geometry/point_quadric.h"

namespace fanpose {
namespace {

void add_ray_features(const PersonEstimate& person, std::span<const Camera> cameras, int joint,
                      const UncertaintyOptions& options, UncertaintyFeatures& features) {
  const CauchyLoss loss(options.ray_loss_scale);
  Matrix3d information = options.prior_constraint * Matrix3d::Identity();
  for (size_t view = 0; view < cameras.size(); ++view) {
    const double reliability = person.views[view].reliability_weight;
    const PartObservation& part = person.views[view].parts[joint];
    for (const Candidate& candidate : part.candidates) {
      if (candidate.is_synthetic) continue;
      const Ray ray = cameras[view].ray_through(candidate.pixel).value();
      const double residual = ray.compute_distance(*person.pose[joint]) / person.hypothesis.stature;
      const double weight = reliability * candidate.marginal;
      information +=
          PointQuadric(ray, weight * candidate.score * loss.compute_weight(residual * residual)).matrix();
      features.marginal_sum += weight;
      features.marginal_squared_residual += weight * residual * residual;
      if (&candidate != part.get_primary()) continue;
      features.primary_weight += reliability;
      features.primary_residual += reliability * std::min(residual, options.max_ray_residual);
    }
  }
  features.covariance_trace = information.inverse().trace();
}

double predict_variance(const UncertaintyFeatures& features, const UncertaintyOptions& options) {
  constexpr double kMinWeight = 0.01;  // keeps the means finite
  if (features.frame_count == 0) return 0;
  return (options.covariance_weight * features.covariance_trace +
          options.pose_bone_weight * features.pose_squared_bone_residual +
          options.limb_bone_weight * features.limb_squared_bone_residual) /
             features.frame_count +
         options.primary_residual_weight *
             std::pow(features.primary_residual / (features.primary_weight + kMinWeight), 2) +
         options.marginal_residual_weight * features.marginal_squared_residual /
             (features.marginal_sum + kMinWeight);
}

}  // namespace

UncertaintyFeatures& UncertaintyFeatures::operator+=(const UncertaintyFeatures& other) {
  frame_count += other.frame_count;
  covariance_trace += other.covariance_trace;
  marginal_sum += other.marginal_sum;
  marginal_squared_residual += other.marginal_squared_residual;
  primary_weight += other.primary_weight;
  primary_residual += other.primary_residual;
  pose_squared_bone_residual += other.pose_squared_bone_residual;
  limb_squared_bone_residual += other.limb_squared_bone_residual;
  return *this;
}

std::vector<UncertaintyFeatures> extract_uncertainty_features(
    const PersonEstimate& person, std::span<const Camera> cameras, const Skeleton& skeleton,
    std::span<const std::optional<double>> bone_lengths, const UncertaintyOptions& options) {
  const double stature = person.hypothesis.stature;
  std::vector<UncertaintyFeatures> features(skeleton.size());
  double mean_squared_bone_residual = 0;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (!person.pose[joint]) continue;
    features[joint].frame_count = 1;
    add_ray_features(person, cameras, joint, options, features[joint]);

    const int parent = skeleton.joints[joint].parent;
    if (parent < 0 || !person.pose[parent]) continue;
    const double expected = !bone_lengths.empty() && bone_lengths[joint] ? *bone_lengths[joint] / stature
                                                                         : skeleton.joints[joint].bone_length;
    const double residual = std::min(
        options.max_bone_residual, (*person.pose[joint] - *person.pose[parent]).norm() / stature - expected);
    mean_squared_bone_residual += residual * residual / skeleton.size();
    if (skeleton.depth_in_limb(joint) > 0) features[joint].limb_squared_bone_residual = residual * residual;
  }
  for (UncertaintyFeatures& joint : features)
    joint.pose_squared_bone_residual = joint.frame_count * mean_squared_bone_residual;
  return features;
}

void estimate_joint_uncertainty(std::span<const UncertaintyFeatures> features,
                                std::span<const double> position_variances_mm2, const Skeleton& skeleton,
                                const UncertaintyOptions& options, PersonResult& result) {
  result.uncertainty_mm.assign(skeleton.size(), std::nullopt);
  result.confidence.assign(skeleton.size(), std::nullopt);
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (!result.pose_mm[joint]) continue;
    const int depth = skeleton.depth_in_limb(joint);
    const std::optional<int> child = skeleton.find_first_child(joint);
    const int distal_joint = depth > 0 && child && result.pose_mm[*child] ? *child : joint;
    const double variance =
        (predict_variance(features[joint], options) +
         options.child_variance_weight * predict_variance(features[distal_joint], options)) *
        (1 + options.variance_growth_per_limb_joint * depth);
    const double uncertainty_mm =
        std::hypot(options.min_error, options.median_error_deviations * std::sqrt(variance)) *
        result.hypothesis.stature;
    // The variance is taken to lie along one axis, as it does for a joint in one view.
    constexpr double kMedianErrorDeviations = 0.674;
    const double deviation_mm = std::sqrt(position_variances_mm2[joint]);
    result.uncertainty_mm[joint] = std::hypot(uncertainty_mm, kMedianErrorDeviations * deviation_mm);
    const double detector_confidence =
        1 / (1 + std::pow(uncertainty_mm / kGrossErrorMm, options.error_tail_exponent));
    const double geometric_confidence = std::erf(kGrossErrorMm / (std::numbers::sqrt2 * deviation_mm));
    result.confidence[joint] = detector_confidence * geometric_confidence;
  }
}

}  // namespace fanpose
