#include "fanpose/mrf/factor_graph.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fanpose::mrf {

namespace {

void require_of_factor(std::span<const int> variables, bool condition, const char* fault) {
  if (!condition)
    throw std::invalid_argument(fmt::format("the factor on ({}) {}", fmt::join(variables, ", "), fault));
}

}  // namespace

int FactorGraph::add_variable(int label_count) {
  if (label_count < 1) throw std::invalid_argument(fmt::format("a variable has {} labels", label_count));
  label_counts_.push_back(label_count);
  return variable_count() - 1;
}

double FactorGraph::check_variables(std::span<const int> variables) const {
  double combinations = 1;
  for (const int variable : variables) {
    require_of_factor(variables, variable >= 0 && variable < variable_count(),
                      "names a variable that does not exist");
    require_of_factor(variables, std::ranges::count(variables, variable) == 1, "names a variable twice");
    combinations *= label_counts_[variable];
  }
  return combinations;
}

void FactorGraph::add_factor(std::vector<int> variables, std::vector<double> costs) {
  require_of_factor(variables, check_variables(variables) == static_cast<double>(costs.size()),
                    "needs one cost for each combination of labels");
  require_of_factor(variables, std::ranges::all_of(costs, [](double cost) { return cost > -kForbidden; }),
                    "has a cost that is NaN or minus infinity");
  const CostRange range = CostRange::of(costs);
  factors_.push_back({std::move(variables), std::move(costs), range});
}

void FactorGraph::add_sparse_factor(std::vector<int> variables, std::shared_ptr<const Pattern> pattern) {
  require_of_factor(
      variables,
      check_variables(variables) > 0 && pattern && pattern->label_counts() == label_counts(variables),
      "needs a pattern with its variables' numbers of labels");
  if (variables.size() == 1) return add_factor(std::move(variables), pattern->table());
  const CostRange range = pattern->range();
  factors_.push_back({std::move(variables), {}, range, std::move(pattern)});
}

std::vector<int> FactorGraph::label_counts(std::span<const int> variables) const {
  std::vector<int> counts(variables.size());
  std::ranges::transform(variables, counts.begin(), [&](int variable) { return label_counts_[variable]; });
  return counts;
}

std::vector<std::vector<int>> FactorGraph::factors_by_variable() const {
  std::vector<std::vector<int>> factors_of(label_counts_.size());
  for (int index = 0; index < std::ssize(factors_); ++index) {
    for (const int variable : factors_[index].variables) factors_of[variable].push_back(index);
  }
  return factors_of;
}

double FactorGraph::energy(std::span<const int> labels) const {
  double sum = 0;
  for (const Factor& factor : factors_) sum += cost(factor, labels);
  return sum;
}

}  // namespace fanpose::mrf
