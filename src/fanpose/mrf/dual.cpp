#include "fanpose/mrf/dual.h"

#include <algorithm>
#include <numeric>

namespace fanpose::mrf {
namespace {

constexpr int64_t kWorkOfAnEmptyTable = 256;

/// The exact unaries less the edges' shifts, plus each edge to a node that has one label left.
std::vector<double> folded_unaries(const Dual& dual) {
  const CoarseModel& model = *dual.model;
  std::vector<double> unaries = model.exact.unaries;
  for (size_t index = 0; index < model.edges.size(); ++index) {
    const auto& [rows, columns] = model.edges[index];
    const Table& table = model.exact.edges[index].table;
    double* of_rows = &unaries[model.exact.nodes[rows.node].first_label];
    double* of_columns = &unaries[model.exact.nodes[columns.node].first_label];
    if (dual.live_counts[rows.node] == 1) {
      for (const int column : dual.live(columns.node))
        of_columns[column] += table.row(dual.live(rows.node)[0])[column];
    } else if (dual.live_counts[columns.node] == 1) {
      for (const int row : dual.live(rows.node)) of_rows[row] += table.row(row)[dual.live(columns.node)[0]];
    } else {
      for (const int row : dual.live(rows.node))
        of_rows[row] -= model.quantum * dual.shifts[rows.first_shift + row];
      for (const int column : dual.live(columns.node))
        of_columns[column] -= model.quantum * dual.shifts[columns.first_shift + column];
    }
  }
  return unaries;
}

}  // namespace

Dual::Dual(std::shared_ptr<const CoarseModel> coarse_model)
    : model(std::move(coarse_model)),
      beliefs(model->unaries),
      shifts(model->shift_count),
      live_labels(beliefs.size()),
      live_counts(model->nodes.size()),
      open_edges(model->edges.size()) {
  std::iota(open_edges.begin(), open_edges.end(), 0);
  for (int node = 0; node < model->node_count(); ++node) {
    const std::span<const double> unary = model->exact.unary(node);
    for (int label = 0; label < std::ssize(unary); ++label) {
      if (unary[label] < kForbidden) live_labels[first_slot(node) + live_counts[node]++] = label;
    }
  }
}

int64_t Dual::sweep_work() const {
  int64_t work = std::ssize(beliefs);
  for (const int index : open_edges) {
    const auto& [rows, columns] = model->edges[index];
    work += int64_t{live_counts[rows.node]} * model->nodes[columns.node].width + kWorkOfAnEmptyTable;
  }
  return work;
}

int64_t Dual::restricted_sweep_work() const {
  int64_t work = 0;
  for (const int index : open_edges) {
    const auto& [rows, columns] = model->edges[index];
    work += int64_t{live_counts[rows.node]} * padded_width(live_counts[columns.node]) + kWorkOfAnEmptyTable;
  }
  for (const int count : live_counts) work += count > 1 ? padded_width(count) : 0;
  return work;
}

PairwiseModel Dual::restricted() const {
  const PairwiseModel& exact = model->exact;
  const std::vector<double> unaries = folded_unaries(*this);

  PairwiseModel copy;
  copy.constant = exact.constant;
  copy.fixed_labels = exact.fixed_labels;
  std::vector<int> new_index(exact.nodes.size());
  for (int node = 0; node < model->node_count(); ++node) {
    const auto& [variable, label_count, first_label] = exact.nodes[node];
    if (live_counts[node] == 1) {
      copy.constant += unaries[first_label + live(node)[0]];
      copy.fixed_labels[variable] = exact.graph_labels[first_label + live(node)[0]];
      continue;
    }
    new_index[node] = static_cast<int>(copy.nodes.size());
    copy.nodes.push_back({variable, live_counts[node], static_cast<int>(copy.unaries.size())});
    for (const int label : live(node)) {
      copy.unaries.push_back(unaries[first_label + label]);
      copy.graph_labels.push_back(exact.graph_labels[first_label + label]);
    }
  }

  const auto kept_size = [&](const CoarseModel::Edge& edge) {
    const int64_t rows = live_counts[edge.rows.node];
    const int64_t columns = live_counts[edge.columns.node];
    return rows > 1 && columns > 1 ? rows * columns : 0;
  };
  double* next = copy.own_tables
                     .emplace_back(std::transform_reduce(model->edges.begin(), model->edges.end(), int64_t{0},
                                                         std::plus(), kept_size))
                     .data();
  for (size_t index = 0; index < model->edges.size(); ++index) {
    if (kept_size(model->edges[index]) == 0) continue;
    const auto& [rows, columns] = model->edges[index];
    const Table table{next, live_counts[rows.node], live_counts[columns.node]};
    const double quantum = model->quantum;
    const Quanta* column_shifts = &shifts[columns.first_shift];
    for (const int row : live(rows.node)) {
      const int row_shift = shifts[rows.first_shift + row];
      const double* costs = exact.edges[index].table.row(row);
      for (const int column : live(columns.node))
        *next++ = costs[column] + quantum * (row_shift + column_shifts[column]);
    }
    copy.edges.push_back(
        {new_index[rows.node], new_index[columns.node], table, CostRange::of({table.costs, next})});
  }
  return copy;
}

}  // namespace fanpose::mrf
