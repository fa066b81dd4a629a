#pragma once

#include <span>

#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/layout.h"
#include "fanpose/estimation/graph_options.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/mrf/fan_solver.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// Variable `view * joints + joint` picks one of that part's candidates or, with its last label, "not seen".
struct PoseMrf {
  mrf::FactorGraph graph;
  mrf::Fans fans;  ///< each joint's copies in all views
};

/// Gives each candidate its unary cost.
void compute_unary_costs(std::span<ViewObservation> views, const GraphOptions& options);

/// The candidates must have their unary costs.
PoseMrf build_pose_mrf(std::span<const ViewObservation> views, std::span<const Camera> cameras,
                       const BodyHypothesis& body, const Skeleton& skeleton, const PairwiseJointPrior& prior,
                       const GraphOptions& options);

/// Sets each part's selection from a labelling of the views' PoseMrf.
void apply_labels(std::span<ViewObservation> views, std::span<const int> labels);

/// Sets each candidate's marginal within its joint's clique, with the other joints at their selections.
void compute_marginals(std::span<ViewObservation> views, const PoseMrf& pose_mrf);

/// Selects each part's primary candidate, as the baselines do.
void select_primary_candidates(std::span<ViewObservation> views);

}  // namespace fanpose
