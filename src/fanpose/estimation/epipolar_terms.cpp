#include <algorithm>
#include <cmath>

#include "fanpose/estimation/terms.h"
#include "fanpose/geometry/point_quadric.h"

namespace fanpose {
namespace {

constexpr size_t kMaxWitnesses = 2;

class EpipolarCost {
 public:
  EpipolarCost(std::span<const PartNode* const> copies, size_t first, size_t second,
               const GraphOptions& options)
      : options_(options) {
    for (size_t step = 1; step < copies.size() && witnesses_.size() < kMaxWitnesses; ++step) {
      const size_t view = (second + step) % copies.size();
      if (view != first && !copies[view]->labels.empty()) witnesses_.push_back(copies[view]);
    }
  }

  double operator()(const PartLabel& first, const PartLabel& second) const {
    const PointQuadric pair = body_prior_ + first.ray + second.ray;
    const double squared_residual = pair.compute_minimum();
    const double pair_cost = compute_epipolar_cost(squared_residual, options_);
    if (pair_cost >= options_.epipolar_limit) return options_.epipolar_limit;
    double witness_cost = 0;
    for (const PartNode* witness : witnesses_) {
      witness_cost +=
          compute_witness_cost(*witness, pair, squared_residual) / static_cast<double>(witnesses_.size());
    }
    return std::min(pair_cost + options_.witness_weight * witness_cost, options_.epipolar_limit);
  }

 private:
  /// Two rays in one epipolar plane always meet, so with cameras at one height a swap of left and right can
  /// pass unnoticed. A third view has no candidate where such rays meet.
  [[nodiscard]] double compute_witness_cost(const PartNode& witness, const PointQuadric& pair,
                                            double squared_residual) const {
    double min_residual = INFINITY;
    for (const PartLabel& label : witness.labels)
      min_residual = std::min(min_residual, (pair + label.ray).compute_minimum());
    return std::min(options_.epipolar_unseen,
                    compute_epipolar_cost(min_residual - squared_residual, options_));
  }

  const GraphOptions& options_;
  PointQuadric body_prior_ = make_body_prior(options_);
  std::vector<const PartNode*> witnesses_;
};

}  // namespace

void add_epipolar_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> copies,
                        const GraphOptions& options) {
  // A part's edges to the other views weigh the same together, however many of those views see it.
  const auto observing_count =
      std::ranges::count_if(copies, [](const PartNode* copy) { return !copy->labels.empty(); });
  const double weight = options.epipolar_weight * 2 / std::max(2.0, static_cast<double>(observing_count) - 1);
  double unobserved_cost = 0;
  for (size_t second = 1; second < copies.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      if (copies[first]->labels.empty() || copies[second]->labels.empty()) {
        unobserved_cost += weight * options.epipolar_unseen;
        continue;
      }
      std::vector<double> table = build_pair_table(*copies[first], *copies[second], options.epipolar_unseen,
                                                   EpipolarCost(copies, first, second, options));
      for (double& cost : table) cost *= weight;
      graph.add_factor({copies[first]->variable, copies[second]->variable}, std::move(table));
    }
  }
  if (unobserved_cost > 0)
    graph.add_factor({copies[0]->variable}, std::vector(copies[0]->labels.size() + 1, unobserved_cost));
}

}  // namespace fanpose
