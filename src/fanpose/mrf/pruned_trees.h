#pragma once

#include <optional>

#include "fanpose/mrf/factor_graph.h"

namespace fanpose::mrf {

/// A graph with its trees minimised out, leaf by leaf. Branching would take for ever on a long chain whose
/// costs nearly tie.
class PrunedTrees {
 public:
  /// Nothing unless some variable has just one factor besides its unaries, and that is a dense pair.
  static std::optional<PrunedTrees> of(const FactorGraph& graph);

  /// It has the same variables and the same optimum. Those that were leaves are in no factor.
  [[nodiscard]] const FactorGraph& core() const { return core_; }

  /// Gives the leaves their best labels for a labelling of the core.
  void label_leaves(Labels& labels) const;

 private:
  struct Leaf {
    int variable = 0;
    int parent = 0;
    Labels best_labels;  ///< for each of the parent's
  };

  FactorGraph core_;
  std::vector<Leaf> leaves_;  ///< the outermost first
};

}  // namespace fanpose::mrf
