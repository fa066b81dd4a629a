#pragma once

#include <deque>
#include <vector>

#include "fanpose/mrf/smooth/stage.h"

namespace fanpose::mrf {

/// A clique, or cliques that each drop the first variable of the one before and add a last. It has a copy of
/// each of its variables.
struct Chain {
  std::vector<int> variables;
  std::vector<const Stage*> stages;  ///< one for each variable
  size_t first_slot = 0;             ///< into arrays that have a slot for each label of each copy
};

/// A graph's factors of two variables or more as chains, and a chain of its own for any variable that is in
/// none.
class Chains {
 public:
  /// Without `joins_cliques`, each factor is a chain by itself.
  Chains(const FactorGraph& graph, bool joins_cliques);
  Chains(const Chains&) = delete;
  Chains& operator=(const Chains&) = delete;

  /// Chains of the same stages stand together.
  [[nodiscard]] const std::vector<Chain>& all() const { return chains_; }
  [[nodiscard]] size_t slot_count() const { return slot_count_; }
  [[nodiscard]] int64_t arc_count() const { return arc_count_; }

  /// Gives the arcs their weights, exp(-cost / temperature).
  void set_temperature(double temperature);

 private:
  std::deque<Stage> stages_;
  std::vector<Chain> chains_;
  size_t slot_count_ = 0;
  int64_t arc_count_ = 0;
};

}  // namespace fanpose::mrf
