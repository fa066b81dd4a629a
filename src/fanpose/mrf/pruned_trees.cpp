#include "fanpose/mrf/pruned_trees.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fanpose::mrf {
namespace {

/// The sum of each variable's unaries.
std::vector<std::vector<double>> summed_unaries(const FactorGraph& graph) {
  std::vector<std::vector<double>> unaries(graph.variable_count());
  for (int variable = 0; variable < graph.variable_count(); ++variable)
    unaries[variable].resize(graph.label_count(variable));
  for (const Factor& factor : graph.factors()) {
    if (factor.variables.size() == 1)
      std::ranges::transform(unaries[factor.variables[0]], factor.costs, unaries[factor.variables[0]].begin(),
                             std::plus());
  }
  return unaries;
}

}  // namespace

std::optional<PrunedTrees> PrunedTrees::of(const FactorGraph& graph) {
  const std::vector<Factor>& factors = graph.factors();
  // Once a variable has one factor left, the sum of their indices is that one's.
  std::vector<int> degrees(graph.variable_count());
  std::vector<size_t> index_sums(degrees.size());
  const auto count = [&](size_t index, int change) {
    for (const int variable : factors[index].variables) {
      degrees[variable] += change;
      index_sums[variable] += change * index;
    }
  };
  for (size_t index = 0; index < factors.size(); ++index) {
    if (factors[index].variables.size() > 1) count(index, 1);
  }
  const auto is_leaf = [&](int variable) {
    return degrees[variable] == 1 && factors[index_sums[variable]].variables.size() == 2 &&
           !factors[index_sums[variable]].pattern;
  };
  bool has_leaf = false;
  for (int variable = 0; variable < graph.variable_count(); ++variable) has_leaf |= is_leaf(variable);
  if (!has_leaf) return std::nullopt;

  PrunedTrees pruned;
  std::vector<std::vector<double>> unaries = summed_unaries(graph);
  std::vector<bool> is_pruned(factors.size());
  Labels labels(degrees.size());
  for (int start = 0; start < graph.variable_count(); ++start) {
    for (int leaf = start; is_leaf(leaf); leaf = pruned.leaves_.back().parent) {
      const size_t index = index_sums[leaf];
      const int parent = factors[index].variables[0] + factors[index].variables[1] - leaf;
      const std::vector<double> own = std::exchange(unaries[leaf], {});
      Labels& best_labels = pruned.leaves_.emplace_back(Leaf{leaf, parent}).best_labels;
      for (int& theirs = labels[parent] = 0; theirs < graph.label_count(parent); ++theirs) {
        std::pair best(kForbidden, 0);
        for (int& label = labels[leaf] = 0; label < graph.label_count(leaf); ++label)
          best = std::min(best, {own[label] + graph.cost(factors[index], labels), label});
        unaries[parent][theirs] += best.first;
        best_labels.push_back(best.second);
      }
      is_pruned[index] = true;
      count(index, -1);
    }
  }

  for (int variable = 0; variable < graph.variable_count(); ++variable) {
    pruned.core_.add_variable(std::max<int>(1, std::ssize(unaries[variable])));
    if (!unaries[variable].empty()) pruned.core_.add_factor({variable}, std::move(unaries[variable]));
  }
  for (size_t index = 0; index < factors.size(); ++index) {
    const auto& [variables, costs, range, pattern] = factors[index];
    if (is_pruned[index] || variables.size() == 1) continue;
    pattern ? pruned.core_.add_sparse_factor(variables, pattern) : pruned.core_.add_factor(variables, costs);
  }
  return pruned;
}

void PrunedTrees::label_leaves(Labels& labels) const {
  for (const Leaf& leaf : std::views::reverse(leaves_))
    labels[leaf.variable] = leaf.best_labels[labels[leaf.parent]];
}

}  // namespace fanpose::mrf
