#pragma once

#include <cmath>
#include <cstdint>

#include "fanpose/base/random.h"
#include "fanpose/mrf/fan_solver.h"

namespace fanpose::test {

enum class Costs : uint8_t { kUniform, kTied, kForbidding, kWideRanging, kTwoValued, kTiny };

inline std::vector<double> random_costs(Random& random, int count, Costs kind) {
  std::vector<double> costs(count);
  for (double& cost : costs) {
    cost = kind == Costs::kTied ? random.index(3) : random.uniform(-1, 1);
    if (kind == Costs::kForbidding && random.index(4) == 0) cost = mrf::kForbidden;
    if (kind == Costs::kTwoValued) cost = 9.21 * random.index(2);
    if (kind == Costs::kTiny) cost *= 1e-200;
    if (kind == Costs::kWideRanging) cost = std::pow(10, 12 * cost);
  }
  return costs;
}

/// Each ordered pair of variables gets a factor with this chance, so some pairs get two and some none.
inline mrf::FactorGraph random_graph(Random& random, int variables, int max_labels, double density,
                                     Costs kind) {
  mrf::FactorGraph graph;
  graph.add_factor({}, {random.uniform(-3, 3)});
  for (int variable = 0; variable < variables; ++variable) {
    graph.add_variable(1 + random.index(max_labels));
    graph.add_factor({variable}, random_costs(random, graph.label_count(variable), kind));
  }
  for (int first = 0; first < variables; ++first) {
    for (int second = 0; second < variables; ++second) {
      if (first == second || random.uniform(0, 1) > density) continue;
      graph.add_factor({first, second},
                       random_costs(random, graph.label_count(first) * graph.label_count(second), kind));
    }
  }
  return graph;
}

/// Calls visit(labels) for every labelling.
void for_each_labelling(const mrf::FactorGraph& graph, auto visit) {
  mrf::Labels labels(graph.variable_count());
  for (int changed = 0; changed >= 0;) {
    visit(labels);
    for (changed = graph.variable_count() - 1;
         changed >= 0 && ++labels[changed] == graph.label_count(changed); --changed)
      labels[changed] = 0;
  }
}

inline double brute_force_optimum(const mrf::FactorGraph& graph) {
  double least = mrf::kForbidden;
  for_each_labelling(graph,
                     [&](const mrf::Labels& labels) { least = std::min(least, graph.energy(labels)); });
  return least;
}

inline mrf::Fans random_fans(Random& random, int variables) {
  mrf::Fans fans(random.index(3));
  for (int variable = 0; !fans.empty() && variable < variables; ++variable)
    fans[random.index(static_cast<int>(fans.size()))].push_back(variable);
  return fans;
}

}  // namespace fanpose::test
