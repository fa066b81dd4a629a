#include "fanpose/training/example.h"

#include "fanpose/evaluation/errors.h"
#include "fanpose/evaluation/matching.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {

std::vector<PersonEstimate> solve_examples(std::span<const Example> examples, const EstimatorOptions& options,
                                           const PoseModel& model) {
  std::vector<PersonEstimate> estimates(examples.size());
  parallel_for(examples.size(), [&](size_t index) {
    const auto& [cameras, person, truth] = examples[index];
    estimates[index] = PersonEstimator(cameras, model, options).estimate(person).value_or(PersonEstimate());
    estimates[index].pose.resize(truth.size());
  });
  return estimates;
}

double compute_error_mm(std::span<const Example> examples, const EstimatorOptions& options,
                        const PoseModel& model) {
  const std::vector<PersonEstimate> estimates = solve_examples(examples, options, model);
  Errors errors;
  for (size_t index = 0; index < examples.size(); ++index) {
    const Pose pose = model.offsets.applied_to(estimates[index].pose, model.skeleton);
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      if (const std::optional<Vector3d>& truth = examples[index].truth[joint])
        errors.add(pose[joint] ? std::optional((*pose[joint] - *truth).norm()) : std::nullopt);
    }
  }
  return errors.capped_mean(kErrorCapMm).value_or(kErrorCapMm);
}

}  // namespace fanpose
