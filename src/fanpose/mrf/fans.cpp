#include "fanpose/mrf/fans.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "fanpose/base/median.h"

namespace fanpose::mrf {
namespace {

/// How far a table is from a sum of two unary terms, by some of its 2x2 blocks.
double coupling_of(const Table& table) {
  constexpr int kSamples = 8;
  double sum = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    const double* upper = table.row(sample % table.rows);
    const double* lower = table.row((sample + 1) % table.rows);
    const int left = sample * 3 % table.columns;
    const int right = (left + 1) % table.columns;
    const double twist = std::abs(upper[left] + lower[right] - upper[right] - lower[left]);
    sum += std::isfinite(twist) ? twist : 1;
  }
  return sum / kSamples;
}

}  // namespace

Fans ranked_cliques(const PairwiseModel& model) {
  // For each node, the couplings of its edges that are in no clique yet.
  std::vector<std::map<int, double>> free_edges(model.nodes.size());
  for (const PairwiseModel::Edge& edge : model.edges) {
    free_edges[edge.row_node][edge.column_node] = free_edges[edge.column_node][edge.row_node] =
        coupling_of(edge.table);
  }
  std::vector<std::pair<std::pair<bool, double>, std::vector<int>>> ranked;
  for (int first = 0; first < std::ssize(model.nodes); ++first) {
    while (!free_edges[first].empty()) {
      std::vector<int> clique = {first, free_edges[first].begin()->first};
      // Looking among the neighbours of the end that has fewer keeps a star linear.
      const int quieter = free_edges[first].size() < free_edges[clique[1]].size() ? first : clique[1];
      for (const auto& neighbour : free_edges[quieter]) {
        const auto is_joined = [&](int member) { return free_edges[member].contains(neighbour.first); };
        if (std::ranges::all_of(clique, is_joined)) clique.push_back(neighbour.first);
      }
      std::vector<double> couplings;
      for (const int node : clique) {
        for (const int other : clique) {
          if (other != node) couplings.push_back(free_edges[node].extract(other).mapped());
        }
      }
      for (int& node : clique) node = model.nodes[node].variable;
      // The median, since a view has a few strong bones among weak edges and an epipolar clique none weak.
      const bool is_small = clique.size() <= kMaxSearchedClique;
      const double strength =
          median(std::move(couplings)).value() * static_cast<double>(is_small ? clique.size() - 1 : 1);
      ranked.emplace_back(std::pair(is_small, strength), std::move(clique));
    }
  }
  std::ranges::stable_sort(ranked,
                           [](const auto& left, const auto& right) { return left.first > right.first; });
  Fans cliques;
  cliques.reserve(ranked.size());
  for (auto& [rank, clique] : ranked) cliques.push_back(std::move(clique));
  return cliques;
}

Fans choose_fans(const FactorGraph& graph, int size) {
  constexpr int kPaperFanSize = 4;
  Fans cliques = ranked_cliques(PairwiseModel(graph));
  if (size == 0)
    size = !cliques.empty() && cliques[0].size() <= kMaxSearchedClique ? static_cast<int>(cliques[0].size())
                                                                       : kPaperFanSize;
  std::ranges::stable_sort(cliques, {}, [&](const std::vector<int>& clique) {
    return std::pair(std::ssize(clique) != size, std::ssize(clique) < size);
  });
  for (int variable = 0; variable < graph.variable_count(); ++variable) cliques.push_back({variable});

  Fans fans;
  std::vector<bool> taken(graph.variable_count());
  for (const std::vector<int>& clique : cliques) {
    int members = 0;
    for (const int variable : clique) {
      if (taken[variable]) continue;
      taken[variable] = true;
      if (members++ % size == 0) fans.emplace_back();
      fans.back().push_back(variable);
    }
  }
  return fans;
}

}  // namespace fanpose::mrf
