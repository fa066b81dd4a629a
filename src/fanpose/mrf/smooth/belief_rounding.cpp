#include "fanpose/mrf/smooth/belief_rounding.h"

#include <algorithm>
#include <utility>

namespace fanpose::mrf {

namespace {

/// Fewer forbidden factors come first, so that a forbidden labelling can be mended step by step.
using Burden = std::pair<int, double>;

Burden burden_of(const FactorGraph& graph, std::span<const int> factors, const Labels& labels) {
  Burden sum;
  for (const int factor : factors) {
    const double cost = graph.cost(graph.factors()[factor], labels);
    if (cost < kForbidden) {
      sum.second += cost;
    } else {
      ++sum.first;
    }
  }
  return sum;
}

}  // namespace

Labels round_beliefs(const FactorGraph& graph, const std::vector<std::vector<int>>& factors_of,
                     const SmoothedDual& dual) {
  constexpr double kLeastBelief = 0.01;
  constexpr int kMaxPasses = 4;
  Labels labels(graph.variable_count());
  for (int variable = 0; variable < graph.variable_count(); ++variable)
    labels[variable] =
        static_cast<int>(std::ranges::max_element(dual.beliefs(variable)) - dual.beliefs(variable).begin());

  bool changed = true;
  for (int pass = 0; std::exchange(changed, false) && pass < kMaxPasses; ++pass) {
    for (int variable = 0; variable < graph.variable_count(); ++variable) {
      const std::span<const double> beliefs = dual.beliefs(variable);
      const int first = labels[variable];
      if (beliefs[first] > 1 - kLeastBelief) continue;
      std::pair best(burden_of(graph, factors_of[variable], labels), first);
      for (int label = 0; label < std::ssize(beliefs); ++label) {
        if (label == first || beliefs[label] * static_cast<double>(beliefs.size()) < kLeastBelief) continue;
        labels[variable] = label;
        if (const Burden burden = burden_of(graph, factors_of[variable], labels); burden < best.first)
          best = {burden, label};
      }
      labels[variable] = best.second;
      changed |= best.second != first;
    }
  }
  return labels;
}

Labels fuse(const FactorGraph& graph, const std::vector<std::vector<int>>& factors_of, Labels labels,
            const Labels& others) {
  std::vector<bool> is_settled(labels.size());
  std::vector<bool> is_counted(graph.factors().size());
  for (int seed = 0; seed < graph.variable_count(); ++seed) {
    std::vector<int> region;
    std::vector<int> factors;
    const auto reach = [&](int variable) {
      if (labels[variable] != others[variable] && !is_settled[variable]) region.push_back(variable);
      is_settled[variable] = true;
    };
    reach(seed);
    for (size_t next = 0; next < region.size();) {
      for (const int factor : factors_of[region[next++]]) {
        if (is_counted[factor]) continue;
        is_counted[factor] = true;
        factors.push_back(factor);
        std::ranges::for_each(graph.factors()[factor].variables, reach);
      }
    }
    if (burden_of(graph, factors, others) >= burden_of(graph, factors, labels)) continue;
    for (const int variable : region) labels[variable] = others[variable];
  }
  return labels;
}

}  // namespace fanpose::mrf
