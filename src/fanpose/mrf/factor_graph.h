#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fanpose/mrf/pattern.h"

namespace fanpose::mrf {

struct Factor {
  std::vector<int> variables;
  /// One cost for each combination of the variables' labels, the last variable changing fastest; empty with a
  /// pattern.
  std::vector<double> costs;
  CostRange range;
  std::shared_ptr<const Pattern> pattern;
};

/// A sum of cost tables over discrete variables. A labelling's energy is the sum of the entries it selects.
class FactorGraph {
 public:
  /// Returns the new variable's index.
  int add_variable(int label_count);

  void reserve(size_t factors) { factors_.reserve(factors); }

  /// Costs are finite or kForbidden. Throws std::invalid_argument if they do not fit the variables.
  void add_factor(std::vector<int> variables, std::vector<double> costs);
  /// The same with a sparse table.
  void add_sparse_factor(std::vector<int> variables, std::shared_ptr<const Pattern> pattern);

  [[nodiscard]] int variable_count() const { return static_cast<int>(label_counts_.size()); }
  [[nodiscard]] int label_count(int variable) const { return label_counts_[variable]; }
  [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
  [[nodiscard]] std::vector<int> label_counts(std::span<const int> variables) const;
  /// For each variable, the indices of the factors that hold it.
  [[nodiscard]] std::vector<std::vector<int>> factors_by_variable() const;

  /// The entry of a factor that a labelling of the graph selects.
  [[nodiscard]] double cost(const Factor& factor, std::span<const int> labels) const {
    if (factor.pattern) return factor.pattern->cost(factor.variables, labels);
    size_t entry = 0;
    for (const int variable : factor.variables) entry = entry * label_counts_[variable] + labels[variable];
    return factor.costs[entry];
  }
  [[nodiscard]] double energy(std::span<const int> labels) const;

 private:
  /// Returns the number of their combinations.
  [[nodiscard]] double check_variables(std::span<const int> variables) const;

  std::vector<int> label_counts_;
  std::vector<Factor> factors_;
};

}  // namespace fanpose::mrf
