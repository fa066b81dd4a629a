#include "fanpose/mrf/decomposition.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace fanpose::mrf {
namespace {

/// Every fan holds every variable, so memory grows with the product of fans and labels.
constexpr double kMaxUnaryCopies = 1e8;

void add_edge(KFan& fan, int inner_variable, int variable, const Table& table, bool transposed,
              double share) {
  const int inner = static_cast<int>(std::ranges::find(fan.inner, inner_variable) - fan.inner.begin());
  fan.edges.push_back({inner, variable, fan.costs.size()});
  for (int row = 0; row < fan.label_count(inner_variable); ++row) {
    for (int column = 0; column < fan.label_count(variable); ++column) {
      fan.costs.push_back(share * (transposed ? table.row(column)[row] : table.row(row)[column]));
    }
  }
}

}  // namespace

Decomposition::Decomposition(const FactorGraph& graph, const Fans& fans)
    : fan_of_variable_(graph.variable_count(), -1) {
  const PairwiseModel merged(graph);
  constant_ = merged.constant;
  const auto count = static_cast<double>(fans.size());
  if (count * static_cast<double>(merged.unaries.size()) > kMaxUnaryCopies) {
    throw std::invalid_argument(
        "the graph is too large for the subgradient method, which copies every variable for each fan");
  }
  KFan empty;
  for (const PairwiseModel::Node& node : merged.nodes) empty.first_unary.push_back(node.first_label);
  empty.first_unary.push_back(static_cast<int>(merged.unaries.size()));
  for (const double unary : merged.unaries) empty.costs.push_back(unary / count);
  size_t inner_nodes = 0;
  for (const std::vector<int>& inner : fans) {
    for (const int variable : inner) fan_of_variable_.at(variable) = static_cast<int>(fans_.size());
    inner_nodes += inner.size();
    fans_.emplace_back(empty).inner = inner;
    std::ranges::sort(fans_.back().inner);
  }
  if (inner_nodes != merged.nodes.size() || std::ranges::count(fan_of_variable_, -1) > 0 ||
      std::ranges::any_of(fans, &std::vector<int>::empty)) {
    throw std::invalid_argument("each variable must be an inner node of exactly one fan");
  }

  for (const PairwiseModel::Edge& edge : merged.edges) {
    KFan& of_rows = fans_[fan_of_variable_[edge.row_node]];
    KFan& of_columns = fans_[fan_of_variable_[edge.column_node]];
    const bool is_shared = &of_rows != &of_columns;
    const double share = is_shared ? 0.5 : 1;
    if (is_shared || edge.row_node < edge.column_node)
      add_edge(of_rows, edge.row_node, edge.column_node, edge.table, false, share);
    if (is_shared || edge.row_node > edge.column_node)
      add_edge(of_columns, edge.column_node, edge.row_node, edge.table, true, share);
  }
  for (const KFan& fan : fans_)
    multipliers_.push_back(
        {fan.costs, std::vector<double>(fan.costs.size()), std::vector<double>(fan.costs.size())});
}

double Decomposition::steer(std::span<const Labels> optima, double rho) {
  const KFan& any = fans_.front();
  std::vector<double> mean_choice(any.first_unary.back());
  for (const Labels& labels : optima) {
    for (size_t variable = 0; variable < labels.size(); ++variable) {
      mean_choice[any.first_unary[variable] + labels[variable]] += 1 / static_cast<double>(optima.size());
    }
  }
  double squared_length = 0;
  for (size_t index = 0; index < fans_.size(); ++index) {
    const KFan& fan = fans_[index];
    const Labels& labels = optima[index];
    std::vector<double>& direction = multipliers_[index].direction;
    for (double& component : direction) component *= 1 - rho;
    for (size_t label = 0; label < mean_choice.size(); ++label) direction[label] -= rho * mean_choice[label];
    for (size_t variable = 0; variable < labels.size(); ++variable) {
      direction[fan.first_unary[variable] + labels[variable]] += rho;
      squared_length += 1 - mean_choice[fan.first_unary[variable] + labels[variable]];
    }
    for (const KFan::Edge& edge : fan.edges) {
      const size_t own = fan.entry(edge, labels);
      const size_t others = fan.entry(edge, optima[fan_of_variable_[edge.variable]]);
      if (own == others) continue;
      direction[own] += rho / 2;
      direction[others] -= rho / 2;
      squared_length += 0.5;
    }
  }
  return squared_length;
}

void Decomposition::step(double tau) {
  // An edge's two multipliers are exact opposites. A unary's drift by rounding, so they are centred again.
  std::vector<double> means(fans_.front().first_unary.back());
  for (const Multipliers& own : multipliers_) {
    for (size_t label = 0; label < means.size(); ++label)
      means[label] += own.values[label] / static_cast<double>(fans_.size());
  }
  for (size_t index = 0; index < fans_.size(); ++index) {
    auto& [shares, values, direction] = multipliers_[index];
    std::vector<double>& costs = fans_[index].costs;
    for (size_t label = 0; label < means.size(); ++label) values[label] -= means[label];
    for (size_t entry = 0; entry < values.size(); ++entry) {
      // A direction that fades for long would become denormal, and very slow.
      direction[entry] = std::abs(direction[entry]) < 1e-30 ? 0 : direction[entry];
      values[entry] += tau * direction[entry];
      costs[entry] = shares[entry] + values[entry];
    }
  }
}

}  // namespace fanpose::mrf
