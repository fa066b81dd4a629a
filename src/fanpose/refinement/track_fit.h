#pragma once

#include <array>
#include <span>

#include "fanpose/refinement/refinement_options.h"
#include "fanpose/refinement/subject_body_model.h"

namespace fanpose {

/// The defaults were chosen on HumanEva and Shelf, and on generated punches.
struct TrackFitOptions {
  /// Block coordinate descent: in each sweep, each joint's whole path is solved while the others are fixed.
  /// These multiply the ray loss's scale, which starts wide because the path may be far from the rays.
  std::array<double, 8> sweep_loss_factors = {3, 1.5, 1, 1, 1, 1, 1, 1};
  double ray_deviation_factor = 2;        ///< a ray's deviation, in the subject's median ray errors
  double limb_acceleration_factor = 1.6;  ///< multiplies the typical acceleration at each joint along a limb
  double first_sweep_acceleration_ratio = 10;  ///< the assumed ratio of squared to typical squared
                                               ///< acceleration, so that the first sweep smooths little
  double bone_damping = 0.05;  ///< the weight that limits a step along a linearized bone constraint
  double exemplar_deviation_statures = 0.09;  ///< of a joint of a fitted exemplar pose

  /// The initial path of the root.
  std::array<double, 4> root_loss_factors = {9, 3, 1.5, 1};
  double root_loss_scale_statures = 0.05;
  double triangulated_root_deviation_statures = 0.02;
  double exemplar_root_deviation_statures = 0.1;
  double root_acceleration = 0.8;  ///< in statures per second squared
};

struct TrackFitModel {
  std::span<const Camera> cameras_mm;
  const Skeleton& skeleton;
  const SubjectBodyModel& body;
  RefinementOptions refinement;
  double loss_scale_statures = 0;  ///< of the rays' Cauchy loss
  TrackFitOptions options;
};

/// Fits one person's poses in consecutive frames to the selected rays, the bone lengths and a low
/// acceleration, and overwrites each `pose` and `status`. It starts from the existing poses, or from
/// `hypothesis.centre` where there is none. Lengths are millimetres.
void fit_track(std::span<PersonEstimate* const> people, std::span<const double> timestamps_seconds,
               const TrackFitModel& model);

}  // namespace fanpose
