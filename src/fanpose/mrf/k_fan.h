#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fanpose/mrf/factor_graph.h"
#include "fanpose/mrf/kernels.h"

namespace fanpose::mrf {

/// One subproblem of the decomposition: all variables, but only edges that touch an inner one.
struct KFan {
  struct Edge {
    int inner = 0;     ///< an index into `KFan::inner`, whose labels are the table's rows
    int variable = 0;  ///< an outer variable, or an inner one that comes later
    size_t first_cost = 0;
  };

  std::vector<int> inner;
  std::vector<Edge> edges;
  /// Where each variable's unary costs start, and then where the last one's end.
  std::vector<int> first_unary;
  /// The unaries, followed by the edges' tables.
  std::vector<double> costs;

  [[nodiscard]] int variable_count() const { return static_cast<int>(first_unary.size()) - 1; }
  [[nodiscard]] int label_count(int variable) const {
    return first_unary[variable + 1] - first_unary[variable];
  }
  [[nodiscard]] Table table(const Edge& edge) const {
    return {&costs[edge.first_cost], label_count(inner[edge.inner]), label_count(edge.variable)};
  }
  /// The index in `costs` of the entry that a labelling selects.
  [[nodiscard]] size_t entry(const Edge& edge, std::span<const int> labels) const {
    return edge.first_cost + static_cast<size_t>(labels[inner[edge.inner]]) * label_count(edge.variable) +
           labels[edge.variable];
  }
};

struct KFanOptimum {
  double energy = kForbidden;
  Labels labels;
};

class Progress;

/// The exact optimum, by best-first search over the inner variables. Nothing if a limit is reached first, or
/// if the search would take over a gigabyte.
std::optional<KFanOptimum> solve_k_fan(const KFan& fan, Progress& progress);

}  // namespace fanpose::mrf
