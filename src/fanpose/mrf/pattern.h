#pragma once

#include <span>
#include <vector>

#include "fanpose/mrf/costs.h"

namespace fanpose::mrf {

/// A sparse cost table: a few combinations of labels have their own cost, and all others the default. Any
/// number of factors may share one.
class Pattern {
 public:
  struct Entry {
    Labels labels;
    double cost = 0;
  };
  /// The combinations that start with `prefix` and go on with one of `next_labels`.
  struct Remainder {
    Labels prefix;
    std::vector<int> next_labels;
  };

  /// Costs are finite or kForbidden. Throws std::invalid_argument if an entry does not fit the label counts,
  /// or stands twice.
  Pattern(std::vector<int> label_counts, std::vector<Entry> entries, double default_cost);

  [[nodiscard]] const std::vector<int>& label_counts() const { return label_counts_; }
  /// In the order of their labels.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] double default_cost() const { return default_cost_; }
  [[nodiscard]] const CostRange& range() const { return range_; }

  /// Of the combination that a labelling gives to these variables.
  [[nodiscard]] double cost(std::span<const int> variables, std::span<const int> labels) const;

  /// Disjoint sets of all the combinations that cost the default or less; none if the default is forbidden.
  /// Solvers charge these the default and let the cheaper entries undercut it, so they never list the other
  /// combinations.
  [[nodiscard]] std::vector<Remainder> remainders() const;

  /// One cost for each combination, the last label changing fastest. Throws std::length_error beyond
  /// kMaxTableEntries.
  [[nodiscard]] std::vector<double> table() const;
  /// Where an entry stands in that table.
  [[nodiscard]] size_t place_of(const Entry& entry) const;

 private:
  std::vector<int> label_counts_;
  std::vector<Entry> entries_;
  double default_cost_;
  CostRange range_;
};

}  // namespace fanpose::mrf
