// Colours a ring of five with as few of the third colour as possible.

#include <cstdio>

#include "fanpose/mrf/fan_solver.h"

int main() {
  using fanpose::mrf::kForbidden;
  constexpr int kNodes = 5;
  fanpose::mrf::FactorGraph graph;
  for (int node = 0; node < kNodes; ++node) graph.add_factor({graph.add_variable(3)}, {0, 0, 1});
  for (int node = 0; node < kNodes; ++node)
    graph.add_factor({node, (node + 1) % kNodes}, {kForbidden, 0, 0, 0, kForbidden, 0, 0, 0, kForbidden});
  const fanpose::mrf::Solution best = fanpose::mrf::solve_by_fans(graph);
  std::printf("energy %g, %s\n", best.energy, best.certified() ? "certified" : "not certified");
}
