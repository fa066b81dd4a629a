#include "fanpose/mrf/pairwise_model.h"

#include <algorithm>
#include <stdexcept>

#include "fanpose/base/random.h"

namespace fanpose::mrf {
namespace {

/// After its two variables as one number, the lower first.
using PairFactor = std::pair<int64_t, const Factor*>;

/// The sum of factors on one pair of variables, laid out like the first of them.
std::vector<double> summed_table(std::span<const PairFactor> factors, int rows, int columns) {
  std::vector<double> sum = factors.front().second->costs;
  for (const auto& [pair, factor] : factors.subspan(1)) {
    const bool transposed = factor->variables != factors.front().second->variables;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        sum[row * columns + column] +=
            factor->costs[transposed ? column * rows + row : row * columns + column];
      }
    }
  }
  return sum;
}

}  // namespace

PairwiseModel::PairwiseModel(const FactorGraph& graph) : fixed_labels(graph.variable_count()) {
  for (int variable = 0; variable < graph.variable_count(); ++variable) {
    nodes.push_back({variable, graph.label_count(variable), static_cast<int>(graph_labels.size())});
    for (int label = 0; label < graph.label_count(variable); ++label) graph_labels.push_back(label);
  }
  unaries.resize(graph_labels.size());

  std::vector<PairFactor> pairs;
  pairs.reserve(graph.factors().size());
  for (const Factor& factor : graph.factors()) {
    if (factor.variables.empty()) {
      constant += factor.costs[0];
    } else if (factor.variables.size() == 1) {
      const auto sum = unaries.begin() + nodes[factor.variables[0]].first_label;
      std::transform(factor.costs.begin(), factor.costs.end(), sum, sum, std::plus());
    } else if (factor.variables.size() == 2 && !factor.pattern) {
      const auto [low, high] = std::minmax(factor.variables[0], factor.variables[1]);
      pairs.emplace_back(int64_t{low} << 32 | high, &factor);
    } else {
      throw std::invalid_argument("the graph is not in its pairwise form");
    }
  }

  // The factors' addresses keep the order of those on one pair.
  std::ranges::sort(pairs);
  edges.reserve(pairs.size());
  for (auto first = pairs.begin(); first != pairs.end();) {
    const Factor& factor = *first->second;
    const auto end = std::find_if(first, pairs.end(),
                                  [&](const PairFactor& other) { return other.first != first->first; });
    const Table table{factor.costs.data(), graph.label_count(factor.variables[0]),
                      graph.label_count(factor.variables[1])};
    Edge& edge = edges.emplace_back(Edge{factor.variables[0], factor.variables[1], table, factor.range});
    if (end - first > 1) {
      edge.table.costs =
          own_tables.emplace_back(summed_table({first, end}, table.rows, table.columns)).data();
      edge.range = CostRange::of(own_tables.back());
    }
    first = end;
  }
  // Ascent converges much faster when a node's edges do not follow one another.
  Random random(1);
  for (int left = static_cast<int>(edges.size()); left > 1; --left)
    std::swap(edges[left - 1], edges[random.index(left)]);
}

}  // namespace fanpose::mrf
