#pragma once

#include <span>
#include <vector>

#include "fanpose/body/layout.h"
#include "fanpose/body/skeleton.h"
#include "fanpose/estimation/graph_options.h"
#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/geometry/point_quadric.h"
#include "fanpose/geometry/ray.h"
#include "fanpose/mrf/factor_graph.h"

namespace fanpose {

/// A candidate in the body's own coordinates: statures from its centre.
struct PartLabel {
  Vector2d in_plane;
  PointQuadric ray;
  double cost = 0;
  bool is_mirrored = false;
  std::span<const uint8_t> limb_costs;
};

/// A variable of the pose graph. It has one more label than `labels`: the last is "not seen".
struct PartNode {
  int variable = 0;
  std::vector<PartLabel> labels;
};

/// A row-major table with cost(a, b) for two candidates, and unseen_cost where either is not seen.
std::vector<double> build_pair_table(const PartNode& rows, const PartNode& columns, double unseen_cost,
                                     const auto& cost) {
  std::vector<double> table((rows.labels.size() + 1) * (columns.labels.size() + 1), unseen_cost);
  for (size_t row = 0; row < rows.labels.size(); ++row) {
    for (size_t column = 0; column < columns.labels.size(); ++column) {
      table[row * (columns.labels.size() + 1) + column] = cost(rows.labels[row], columns.labels[column]);
    }
  }
  return table;
}

/// Returns a weak prior on the intersection: one stature from the pelvis costs as much as a residual of the
/// epipolar scale.
inline PointQuadric make_body_prior(const GraphOptions& options) {
  return PointQuadric::from_point(Vector3d::Zero(), std::pow(options.epipolar_scale, 2));
}

/// `squared_residual` is the minimum of some rays' quadric.
inline double compute_epipolar_cost(double squared_residual, const GraphOptions& options) {
  return CauchyLoss::from_deviation(options.epipolar_scale).compute_cost(std::max(0.0, squared_residual));
}

/// Joins all the parts of one view, one for each joint, into a complete graph. A part without candidates has
/// nothing to choose, and no edges.
void add_view_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> parts, const Skeleton& skeleton,
                    const PairwiseJointPrior& prior, const GraphOptions& options);

/// Joins the copies of one part, one for each view, into a clique.
void add_epipolar_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> copies,
                        const GraphOptions& options);

/// Penalizes three copies of one part whose rays intersect in pairs but not in one point, as any three in one
/// plane do. There are no more triplets than views.
void add_triplet_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> copies,
                       const GraphOptions& options);

}  // namespace fanpose
