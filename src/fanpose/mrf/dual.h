#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fanpose/mrf/coarse_model.h"

namespace fanpose::mrf {

/// A set of labellings of a coarse model, with the model's costs moved between its terms. In quanta:
///
///   energy(x) >= settled + sum over nodes of belief(x_i)
///                        + sum over edges of table(x_i, x_j) + shift(x_i) + shift(x_j)
///                        + sum over the members of cliques of their shift(x_i)
///
/// Every belief, every edge, and every clique with its edges is non-negative on live labels, so `settled` is
/// a lower bound. The slots of dead labels and of padding hold anything, and are never used. Tables are never
/// written, which makes a Dual cheap to copy for a branch.
struct Dual {
  /// Nodes whose edges are minimised together, as one factor.
  struct Clique {
    std::vector<int> nodes;
    std::vector<int> edges;
    std::vector<CoarseModel::Link> links;  ///< from each node to each earlier one
    std::vector<int> shifts;               ///< for each node in turn, one for each slot
  };

  explicit Dual(std::shared_ptr<const CoarseModel> coarse_model);

  [[nodiscard]] double lower_bound() const {
    return model->offset + model->quantum * static_cast<double>(settled);
  }
  [[nodiscard]] int first_slot(int node) const { return model->nodes[node].first_slot; }
  [[nodiscard]] std::span<const int> live(int node) const {
    return {&live_labels[first_slot(node)], static_cast<size_t>(live_counts[node])};
  }

  /// An edge's cost after its shifts.
  [[nodiscard]] int cost(const CoarseModel::Link& link, int own_label, int other_label) const {
    return link.own
               ->table[static_cast<size_t>(other_label) * model->nodes[link.own->node].width + own_label] +
           shifts[link.own->first_shift + own_label] + shifts[link.other->first_shift + other_label];
  }

  /// Gives up the labellings in which the node has a label that is `doomed`.
  void kill(int node, auto doomed) {
    const auto first = live_labels.begin() + first_slot(node);
    live_counts[node] = static_cast<int>(std::remove_if(first, first + live_counts[node], doomed) - first);
  }

  /// The table entries that a sweep visits, with a few more for each table however small.
  [[nodiscard]] int64_t sweep_work() const;

  /// What sweep_work() would be after restricted().
  [[nodiscard]] int64_t restricted_sweep_work() const;

  /// The exact model of the live labels alone, with the shifts made permanent and without the nodes that have
  /// one label left. Every node needs a live label.
  [[nodiscard]] PairwiseModel restricted() const;

  std::shared_ptr<const CoarseModel> model;
  int64_t settled = 0;
  std::vector<Quanta> beliefs;
  std::vector<Quanta> shifts;
  std::vector<int> live_labels;
  std::vector<int> live_counts;
  /// The edges to update: those outside cliques that have something left to give.
  std::vector<int> open_edges;
  std::vector<Clique> cliques;
};

}  // namespace fanpose::mrf
