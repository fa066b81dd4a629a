#include <algorithm>
#include <cmath>

#include "fanpose/estimation/terms.h"
#include "fanpose/geometry/point_quadric.h"

namespace fanpose {
namespace {

/// The cost is that of the residual of three rays, minus the residual of their worst pair.
std::vector<double> build_triplet_table(const PartNode& first, const PartNode& second, const PartNode& third,
                                        double weight, const GraphOptions& options) {
  const PointQuadric body_prior = make_body_prior(options);
  const size_t columns = second.labels.size() + 1;
  const size_t layers = third.labels.size() + 1;
  std::vector<double> table((first.labels.size() + 1) * columns * layers, weight * options.epipolar_unseen);
  for (size_t row = 0; row < first.labels.size(); ++row) {
    const PointQuadric& a = first.labels[row].ray;
    for (size_t column = 0; column < second.labels.size(); ++column) {
      const PointQuadric& b = second.labels[column].ray;
      const double pair_residual = (body_prior + a + b).compute_minimum();
      for (size_t layer = 0; layer < third.labels.size(); ++layer) {
        const PointQuadric c = body_prior + third.labels[layer].ray;
        const double excess = (a + b + c).compute_minimum() -
                              std::max({pair_residual, (a + c).compute_minimum(), (b + c).compute_minimum()});
        table[(row * columns + column) * layers + layer] =
            weight * std::min(options.epipolar_limit, compute_epipolar_cost(excess, options));
      }
    }
  }
  return table;
}

}  // namespace

void add_triplet_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> copies,
                       const GraphOptions& options) {
  if (options.triplet_weight == 0) return;
  std::vector<const PartNode*> observing;
  std::ranges::copy_if(copies, std::back_inserter(observing),
                       [](const PartNode* copy) { return !copy->labels.empty(); });
  const size_t view_count = observing.size();
  // Each view with the next two (cyclically), so each is in three triplets; three views make only one.
  const size_t triplet_count = view_count > 3 ? view_count : view_count / 3;
  for (size_t start = 0; start < triplet_count; ++start) {
    const PartNode& first = *observing[start];
    const PartNode& second = *observing[(start + 1) % view_count];
    const PartNode& third = *observing[(start + 2) % view_count];
    graph.add_factor({first.variable, second.variable, third.variable},
                     build_triplet_table(first, second, third,
                                         options.triplet_weight / (view_count > 3 ? 3 : 1), options));
  }
}

}  // namespace fanpose
