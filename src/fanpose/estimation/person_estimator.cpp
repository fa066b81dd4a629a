#include "fanpose/estimation/person_estimator.h"

#include "fanpose/estimation/pose_triangulation.h"
#include "fanpose/estimation/support.h"

namespace fanpose {
namespace {

mrf::Solution solve_pose_mrf(const PoseMrf& pose_mrf, const EstimatorOptions& options) {
  const mrf::Limits limits{options.max_solver_work};
  if (options.method == Method::kFan) return mrf::solve_by_fans(pose_mrf.graph, {pose_mrf.fans, limits});
  mrf::SubgradientOptions subgradient = options.subgradient;
  subgradient.limits = limits;
  return mrf::solve_by_subgradient(pose_mrf.graph, subgradient);
}

}  // namespace

std::optional<PersonEstimate> PersonEstimator::estimate(PersonObservation observation) const {
  PersonEstimate person{std::move(observation)};
  compute_unary_costs(person.views, options_.graph);
  select_candidates(person);
  triangulate_pose(person, cameras_, options_);
  const std::optional<BodyHypothesis> body = fit_partial_body(person.pose, model_.skeleton);
  if (!body) return std::nullopt;
  person.support = compute_support(person, cameras_, model_.skeleton, body->stature);
  person.visibility_score = compute_visibility_score(person, cameras_);
  return person;
}

void PersonEstimator::reselect_candidates(PersonEstimate& person) const {
  const std::optional<PoseMrf> pose_mrf = select_candidates(person);
  if (pose_mrf) compute_marginals(person.views, *pose_mrf);
  person.has_marginals = pose_mrf.has_value();
}

void PersonEstimator::ensure_marginals(PersonEstimate& person) const {
  if (!person.has_marginals) compute_marginals(person.views, build_mrf(person));
  person.has_marginals = true;
}

PoseMrf PersonEstimator::build_mrf(const PersonObservation& person) const {
  return build_pose_mrf(person.views, cameras_, person.hypothesis, model_.skeleton, model_.prior,
                        options_.graph);
}

std::optional<PoseMrf> PersonEstimator::select_candidates(PersonEstimate& person) const {
  if (!options_.uses_mrf()) {
    select_primary_candidates(person.views);
    return std::nullopt;
  }
  PoseMrf pose_mrf = build_mrf(person);
  const mrf::Solution solution = solve_pose_mrf(pose_mrf, options_);
  person.solver =
      SolverSummary{solution.energy, solution.lower_bound, solution.certified(), solution.seconds};
  apply_labels(person.views, solution.labels);
  return pose_mrf;
}

}  // namespace fanpose
