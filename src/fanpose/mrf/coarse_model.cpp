#include "fanpose/mrf/coarse_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fanpose/mrf/coarse_kernels.h"

namespace fanpose::mrf {

double CoarseModel::quantum_for(double gap, size_t tables) {
  // Each table loses up to a quantum, so a large model needs finer ones and lives with more clipping.
  const double quanta = std::max(16'000.0, 16.0 * static_cast<double>(tables));
  return std::max(gap / quanta, std::numeric_limits<double>::min());
}

void CoarseModel::choose_scale(double lower_bound, double ceiling) {
  offset = exact.constant;
  double widest = 0;
  const auto add = [&](const CostRange& range) {
    offset += range.least;
    widest = std::max(widest, range.most_finite - range.least);
  };
  for (int node = 0; node < std::ssize(exact.nodes); ++node) add(CostRange::of(exact.unary(node)));
  for (const PairwiseModel::Edge& edge : exact.edges) add(edge.range);
  quantum = quantum_for(ceiling - std::max(offset, lower_bound), exact.nodes.size() + exact.edges.size());
  // The first ceiling is far too high to set the scale. A node seldom collects half of its edges' full range.
  const double edges_of_a_node = 2 * static_cast<double>(exact.edges.size()) /
                                 static_cast<double>(std::max<size_t>(1, exact.nodes.size()));
  if (widest > 0) quantum = std::min(quantum, quantum_for(widest * std::max(4.0, edges_of_a_node / 4), 0));
}

CoarseModel::CoarseModel(PairwiseModel exact_model, double lower_bound, double ceiling)
    : exact(std::move(exact_model)) {
  choose_scale(lower_bound, ceiling);
  for (int index = 0; index < std::ssize(exact.nodes); ++index) {
    const std::span<const double> unary = exact.unary(index);
    const int labels = static_cast<int>(unary.size());
    const Node& node = nodes.emplace_back(Node{padded_width(labels), static_cast<int>(unaries.size())});
    unaries.resize(node.first_slot + node.width);
    quantise({unary.data(), 1, labels}, std::ranges::min(unary), quantum, &unaries[node.first_slot],
             node.width);
  }

  const auto size_towards = [&](int node, int other) {
    return static_cast<size_t>(nodes[node].width) * exact.nodes[other].label_count;
  };
  size_t entries = 0;
  for (const PairwiseModel::Edge& edge : exact.edges) {
    entries += size_towards(edge.row_node, edge.column_node) + size_towards(edge.column_node, edge.row_node);
  }
  tables_.resize(entries);
  edges.reserve(exact.edges.size());
  Quanta* next = tables_.data();
  for (const PairwiseModel::Edge& edge : exact.edges) {
    const int row_width = nodes[edge.row_node].width;
    const int column_width = nodes[edge.column_node].width;
    Quanta* by_rows = next;
    Quanta* by_columns = by_rows + size_towards(edge.column_node, edge.row_node);
    next = by_columns + size_towards(edge.row_node, edge.column_node);
    quantise(edge.table, edge.range.least, quantum, by_rows, column_width);
    transpose(by_rows, edge.table.rows, column_width, by_columns, edge.table.columns, row_width);
    edges.push_back(
        {{edge.row_node, shift_count, by_columns}, {edge.column_node, shift_count + row_width, by_rows}});
    shift_count += row_width + column_width;
  }
  link_nodes();
}

void CoarseModel::link_nodes() {
  first_link_.resize(nodes.size() + 1);
  links_.resize(2 * edges.size());
  for (const Edge& edge : edges) ++first_link_[edge.rows.node], ++first_link_[edge.columns.node];
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  for (const Edge& edge : edges) {
    links_[--first_link_[edge.rows.node]] = {&edge.rows, &edge.columns};
    links_[--first_link_[edge.columns.node]] = {&edge.columns, &edge.rows};
  }
}

}  // namespace fanpose::mrf
