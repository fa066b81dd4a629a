#pragma once

#include "fanpose/mrf/fans.h"
#include "fanpose/mrf/solution.h"

namespace fanpose::mrf {

struct FanSolverOptions {
  /// The inner nodes of each fan; if there are none, they are chosen from the graph. The answer is exact with
  /// any fans, and good ones shorten the search.
  Fans fans;
  Limits limits;
};

/// Minimises a graph of any order by dual ascent on its fan relaxation, label pruning and branching.
Solution solve_by_fans(const FactorGraph& graph, const FanSolverOptions& options = {});

}  // namespace fanpose::mrf
