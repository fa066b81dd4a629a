#include "fanpose/refinement/subject_body_model.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/median.h"
#include "fanpose/base/sampling.h"
#include "fanpose/scene/joint_rays.h"

namespace fanpose {
namespace {

std::optional<double> measure_bone(const Pose& pose, int joint, const Skeleton& skeleton) {
  const int parent = skeleton.joints[joint].parent;
  return parent >= 0 && pose[joint] && pose[parent] ? std::optional((*pose[joint] - *pose[parent]).norm())
                                                    : std::nullopt;
}

/// Returns the median distance of `ray_count` rays from their least-squares point, in standard deviations of
/// a ray. The point absorbs three of their coordinates, so with two rays the distance is half-normal, and
/// with more it is nearly Rayleigh.
double compute_median_residual_ratio(size_t ray_count) {
  return ray_count <= 2 ? 0.477 : 1.177 * std::sqrt(1 - 1.5 / static_cast<double>(ray_count));
}

std::optional<double> compute_sample_median(std::span<const PoseSample> samples, auto get_value) {
  std::vector<double> values;
  for (const PoseSample& sample : samples) {
    if (const std::optional<double> value = get_value(sample)) values.push_back(*value);
  }
  return median(std::move(values));
}

/// Returns evenly spaced poses that have all of the body's bones at about their lengths, relative to their
/// roots.
std::vector<Pose> select_exemplars(std::vector<PoseSample> samples, const SubjectBodyModel& body,
                                   const Skeleton& skeleton, const SubjectBodyOptions& options) {
  std::erase_if(samples, [&](const PoseSample& sample) {
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const std::optional<double>& expected_mm = body.bone_lengths_mm[joint];
      const double length_mm = measure_bone(sample.pose_mm, joint, skeleton).value_or(INFINITY);
      if (expected_mm &&
          std::abs(length_mm - *expected_mm) > options.max_bone_error_statures * body.stature_mm)
        return true;
    }
    return false;
  });

  std::vector<Pose> exemplars;
  for (const size_t index : sample_uniform_indices(samples.size(), options.max_exemplar_count)) {
    Pose& exemplar = exemplars.emplace_back(skeleton.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const std::optional<Vector3d>& point = samples[index].pose_mm[joint];
      if (point && (skeleton.joints[joint].parent < 0 || body.bone_lengths_mm[joint]))
        exemplar[joint] = *point - samples[index].body.centre;
    }
  }
  return exemplars;
}

}  // namespace

double compute_view_constraint(const PersonObservation& person, std::span<const Camera> cameras) {
  PointQuadric quadric;
  for (size_t view = 0; view < cameras.size(); ++view) {
    if (std::ranges::none_of(person.views[view].parts, &PartObservation::get_selected)) continue;
    const Vector3d origin = cameras[view].centre();
    quadric += PointQuadric({origin, (person.hypothesis.centre - origin).normalized()},
                            person.views[view].reliability_weight);
  }
  return quadric.compute_min_eigenvalue();
}

PoseSample PoseSample::from_estimate(const PersonEstimate& person, std::span<const Camera> cameras_mm,
                                     const Skeleton& skeleton) {
  PoseSample sample{Pose(person.pose.size()), person.fit_body(skeleton),
                    compute_view_constraint(person, cameras_mm)};
  std::vector<double> errors_mm;
  std::vector<double> deviations_mm;
  for (size_t joint = 0; joint < person.pose.size(); ++joint) {
    if (person.status[joint] != JointStatus::kSeen || !person.pose[joint]) continue;
    sample.pose_mm[joint] = person.pose[joint];
    const std::vector<WeightedRay> rays = collect_joint_rays(person.views, cameras_mm, joint);
    for (const auto& [ray, weight] : rays) {
      errors_mm.push_back(ray.compute_distance(*person.pose[joint]));
      deviations_mm.push_back(errors_mm.back() / compute_median_residual_ratio(rays.size()));
    }
  }
  sample.ray_error_mm = median(std::move(errors_mm)).value_or(0);
  sample.ray_deviation_mm = median(std::move(deviations_mm)).value_or(0);
  return sample;
}

SubjectBodyModel estimate_subject_body(std::vector<PoseSample> samples, const Skeleton& skeleton,
                                       const SubjectBodyOptions& options) {
  // Cameras that face each other leave the depth unconstrained, so such samples are dropped if better ones
  // exist.
  const double min_constraint =
      std::min(kFirmViewConstraint,
               std::ranges::max_element(samples, {}, &PoseSample::view_constraint)->view_constraint / 2);
  std::erase_if(samples, [&](const PoseSample& sample) { return sample.view_constraint < min_constraint; });

  SubjectBodyModel body;
  body.stature_mm =
      compute_sample_median(samples, [](const PoseSample& sample) { return sample.body.stature; }).value();
  body.ray_error_mm = std::max(
      options.min_ray_error_statures * body.stature_mm,
      compute_sample_median(samples, [](const PoseSample& sample) { return sample.ray_error_mm; }).value());
  body.ray_deviation_mm =
      std::max(body.ray_error_mm, compute_sample_median(samples, [](const PoseSample& sample) {
                                    return sample.ray_deviation_mm;
                                  }).value());
  for (int joint = 0; joint < skeleton.size(); ++joint)
    body.bone_lengths_mm.push_back(compute_sample_median(
        samples, [&](const PoseSample& sample) { return measure_bone(sample.pose_mm, joint, skeleton); }));
  body.view_constraint =
      compute_sample_median(samples, [](const PoseSample& sample) { return sample.view_constraint; }).value();
  Vector3d up_sum = Vector3d::Zero();
  for (const PoseSample& sample : samples) up_sum += sample.body.up;
  body.up = up_sum.normalized();
  body.exemplars =
      ExemplarPoses(select_exemplars(std::move(samples), body, skeleton, options), body.up, skeleton);
  return body;
}

}  // namespace fanpose
