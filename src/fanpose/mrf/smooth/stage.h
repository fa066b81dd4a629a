#pragma once

#include <span>
#include <vector>

#include "fanpose/mrf/factor_graph.h"

namespace fanpose::mrf {

/// One variable's step through a trellis, in which every path is a labelling. A node's weight is the sum over
/// its arcs of the arc's weight times that of the node it comes from, times the weight of the node's own
/// label.
struct Stage {
  struct Arc {
    /// Counted from this stage's first node, so the last states of the stage before are -1, -2 and so on.
    int from = 0;
    double cost = 0;
    /// What another path charges for the same labelling. The arc weighs only what it adds to that path.
    double undercuts = kForbidden;
  };
  /// Of an arc at the current temperature: mantissa * 2^offset.
  struct Weight {
    double mantissa = 1;
    double offset = 0;
  };

  /// Makes a node of the arcs added since the last. Pools come first.
  void end_pool() {
    end_state(0);
    ++pool_count;
  }
  void end_state(int label) {
    labels.push_back(label);
    arc_ends.push_back(static_cast<int>(arcs.size()));
  }
  [[nodiscard]] int node_count() const { return static_cast<int>(labels.size()); }
  [[nodiscard]] int state_count() const { return node_count() - pool_count; }

  int label_count = 0;
  /// The first nodes only gather states of the stage before, and have no label. The rest are this stage's
  /// states.
  int pool_count = 0;
  std::vector<int> labels;
  std::vector<int> arc_ends;
  std::vector<Arc> arcs;
  std::vector<Weight> weights;
};

/// Follows each of `states` states with each label, for free.
Stage opening_stage(int states, int label_count);

/// From the combinations of a factor's variables but the last to those of all but the first. A pattern needs
/// one arc for each entry and two for each state.
Stage sliding_stage(const Factor& factor, std::span<const int> label_counts);

/// A stage for each variable of a pattern that stands alone, with a path for each entry. No stage lists
/// combinations, so any order will do.
std::vector<Stage> pattern_stages(const Pattern& pattern);

}  // namespace fanpose::mrf
