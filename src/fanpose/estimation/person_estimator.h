#pragma once

#include <optional>
#include <span>

#include "fanpose/estimation/estimator_options.h"
#include "fanpose/estimation/pose_model.h"
#include "fanpose/estimation/pose_mrf.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// Solves and triangulates one person at one time. It refers to its constructor's arguments, and works in the
/// unit of `cameras`. Any thread may call it.
class PersonEstimator {
 public:
  PersonEstimator(std::span<const Camera> cameras, const PoseModel& model, const EstimatorOptions& options)
      : cameras_(cameras), model_(model), options_(options) {}

  [[nodiscard]] std::span<const Camera> get_cameras() const { return cameras_; }
  [[nodiscard]] const PoseModel& get_model() const { return model_; }
  [[nodiscard]] const Skeleton& get_skeleton() const { return model_.skeleton; }
  [[nodiscard]] const EstimatorOptions& get_options() const { return options_; }

  /// Computes the unary costs, selects the candidates and triangulates them. Returns nullopt if the pose has
  /// no trunk. The marginals are left out, since most estimates are solved again.
  [[nodiscard]] std::optional<PersonEstimate> estimate(PersonObservation observation) const;

  /// Selects the candidates again under their current unary costs, and computes their marginals.
  void reselect_candidates(PersonEstimate& person) const;

  /// Computes the marginals unless `person` has them. It requires an MRF method.
  void ensure_marginals(PersonEstimate& person) const;

  /// Returns the MRF of the candidates with their current unary costs.
  [[nodiscard]] PoseMrf build_mrf(const PersonObservation& person) const;

 private:
  /// Returns the MRF, if the method has one.
  std::optional<PoseMrf> select_candidates(PersonEstimate& person) const;

  std::span<const Camera> cameras_;
  const PoseModel& model_;
  const EstimatorOptions& options_;
};

}  // namespace fanpose
