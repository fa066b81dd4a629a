#pragma once

#include <span>
#include <vector>

#include "fanpose/mrf/factor_graph.h"
#include "fanpose/mrf/kernels.h"

namespace fanpose::mrf {

/// A pairwise graph, or what is left of one after pruning and branching, with one unary table for each node
/// and at most one edge for each pair. Costs are exact.
struct PairwiseModel {
  struct Node {
    int variable = 0;
    int label_count = 0;
    int first_label = 0;  ///< into `unaries` and `graph_labels`
  };
  struct Edge {
    int row_node = 0;
    int column_node = 0;
    Table table;
    CostRange range;
  };

  double constant = 0;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<double> unaries;
  std::vector<int> graph_labels;  ///< what the graph calls each remaining label
  Labels fixed_labels;            ///< for each of the graph's variables that has no node here
  std::vector<std::vector<double>> own_tables;

  /// Refers to the graph's tables, so the graph must outlive it. Throws std::invalid_argument unless it is in
  /// its pairwise_form().
  explicit PairwiseModel(const FactorGraph& graph);
  PairwiseModel() = default;
  PairwiseModel(PairwiseModel&&) = default;
  PairwiseModel& operator=(PairwiseModel&&) = default;

  [[nodiscard]] std::span<const double> unary(int node) const {
    return std::span(unaries).subspan(nodes[node].first_label, nodes[node].label_count);
  }
};

}  // namespace fanpose::mrf
