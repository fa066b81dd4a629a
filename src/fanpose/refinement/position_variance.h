#pragma once

#include <span>

#include "fanpose/refinement/subject_body_model.h"

namespace fanpose {

/// Lengths are in statures. The defaults were chosen on generated scenes and on HumanEva's subject S1.
struct PositionVarianceOptions {
  /// Successive accelerations are correlated over this time, so a path strays further in a gap than
  /// independent ones would take it.
  double acceleration_correlation_seconds = 0.08;
  double acceleration = 2.5;              ///< the trunk's typical one, per second squared
  double limb_acceleration_factor = 1.6;  ///< multiplies it at each joint along a limb
  /// Rays are taken to be independent only this far apart in time.
  double ray_correlation_seconds = 0.1;
  double ray_loss_scale = 0.03;
  /// An unobserved joint lies about this many bone lengths from where it is expected, along each axis.
  double unobserved_deviation_bones = 0.6;
  double unobserved_root_deviation = 0.3;
  double exemplar_deviation = 0.07;     ///< of a joint that the person's own well-observed poses place
  double pose_correlation_seconds = 1;  ///< the time after which that expectation counts again
};

/// Sets `position_variances_mm2` of one person in consecutive frames: the trace of each joint's posterior
/// covariance under the rays and a prior on acceleration. Bone lengths only bound it, since a sphere meets a
/// ray twice. Lengths are millimetres.
void compute_position_variances(std::span<PersonEstimate* const> people,
                                std::span<const double> timestamps_seconds,
                                std::span<const Camera> cameras_mm, const Skeleton& skeleton,
                                const SubjectBodyModel& body, const PositionVarianceOptions& options = {});

}  // namespace fanpose
