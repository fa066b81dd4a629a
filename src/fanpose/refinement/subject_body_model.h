#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/refinement/exemplar_poses.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// Returns how well the views with selected candidates constrain the person's position: the smallest
/// eigenvalue of their reliability-weighted rays' quadric.
double compute_view_constraint(const PersonObservation& person, std::span<const Camera> cameras);

/// The constraint of two fully reliable views 45 degrees apart.
inline constexpr double kFirmViewConstraint = 0.3;

/// One pose of a person, with the quality of its observation.
struct PoseSample {
  Pose pose_mm;  ///< the seen joints only
  BodyHypothesis body;
  double view_constraint = 0;
  double ray_error_mm = 0;  ///< the median distance from a selected ray to its joint

  double ray_deviation_mm = 0;  ///< the standard deviation along one axis that this implies

  static PoseSample from_estimate(const PersonEstimate& person, std::span<const Camera> cameras_mm,
                                  const Skeleton& skeleton);
};

/// The defaults were chosen on HumanEva.
struct SubjectBodyOptions {
  double min_ray_error_statures = 0.001;
  size_t max_exemplar_count = 96;
  double max_bone_error_statures =
      0.05;  ///< a pose with a bone that is farther from the median is no exemplar
};

/// One person's dimensions and typical poses, from a whole recording.
struct SubjectBodyModel {
  double stature_mm = 0;
  double ray_error_mm = 0;
  double ray_deviation_mm = 0;
  Vector3d up = Vector3d::UnitZ();                     ///< the mean direction of the spine
  std::vector<std::optional<double>> bone_lengths_mm;  ///< from each joint to its parent
  double view_constraint = 0;                          ///< the median of compute_view_constraint()
  ExemplarPoses exemplars;
};

/// Takes medians over the well-constrained `samples`, which must not be empty.
SubjectBodyModel estimate_subject_body(std::vector<PoseSample> samples, const Skeleton& skeleton,
                                       const SubjectBodyOptions& options = {});

}  // namespace fanpose
