#pragma once

#include <numeric>

#include "mrf/random_graphs.h"

namespace fanpose::test {

/// Dense, or sparse with entries on both sides of the default.
inline void add_random_factor(mrf::FactorGraph& graph, Random& random, const std::vector<int>& variables,
                              Costs kind) {
  const std::vector<int> counts = graph.label_counts(variables);
  const int size = static_cast<int>(mrf::combinations_of(counts));
  const std::vector<double> costs = random_costs(random, size + 1, kind);
  if (random.index(2) == 0) return graph.add_factor(variables, {costs.begin(), costs.end() - 1});
  std::vector<mrf::Pattern::Entry> entries;
  const double share = random.uniform(0, 1);
  mrf::Labels labels(variables.size());
  for (int place = 0; place < size; ++place, mrf::next_combination(labels, counts)) {
    if (random.uniform(0, 1) < share) entries.push_back({labels, costs[place]});
  }
  graph.add_sparse_factor(variables, std::make_shared<mrf::Pattern>(counts, entries, costs.back()));
}

/// Factors of one order that slide along all the variables.
inline mrf::FactorGraph random_chain(Random& random, int variables, int order, Costs kind) {
  mrf::FactorGraph graph = random_graph(random, variables, 3, -1, kind);
  std::vector<int> members(order);
  for (int first = 0; first + order <= variables; ++first) {
    std::iota(members.begin(), members.end(), first);
    add_random_factor(graph, random, members, kind);
  }
  return graph;
}

/// A chain of triples, and factors of orders 2 to 4 anywhere.
inline mrf::FactorGraph random_higher_order_graph(Random& random, int variables, int further_factors,
                                                  Costs kind) {
  mrf::FactorGraph graph = random_chain(random, variables, 3, kind);
  std::vector<int> all(variables);
  std::iota(all.begin(), all.end(), 0);
  for (int factor = 0; factor < further_factors; ++factor) {
    for (int left = variables; left > 1; --left) std::swap(all[left - 1], all[random.index(left)]);
    add_random_factor(graph, random, {all.begin(), all.begin() + 2 + random.index(3)}, kind);
  }
  return graph;
}

}  // namespace fanpose::test
