#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "fanpose/mrf/pairwise_model.h"

namespace fanpose::mrf {

/// A cost in quanta. Sums saturate at kFull, which can only lower them.
using Quanta = int16_t;
inline constexpr Quanta kFull = std::numeric_limits<Quanta>::max();

/// A node's labels are padded to a multiple of this, so that vector code needs no tails.
inline constexpr int kBlock = 16;

constexpr int padded_width(int labels) { return (labels + kBlock - 1) / kBlock * kBlock; }

/// An exact model with 16-bit copies of its tables, which vector code sweeps many times faster. Every cost is
/// rounded down or clipped, so a bound on the copy is a bound on the exact model.
struct CoarseModel {
  struct Node {
    int width = 0;       ///< the padded number of labels
    int first_slot = 0;  ///< into arrays that have `width` slots for each node
  };
  /// An edge as one of its ends sees it.
  struct End {
    int node = 0;
    int first_shift = 0;  ///< into Dual::shifts
    /// A row of this end's width for each label of the other end.
    const Quanta* table = nullptr;
  };
  struct Edge {
    End rows;
    End columns;
  };
  struct Link {
    const End* own;
    const End* other;
  };

  /// The energies that matter lie between `lower_bound` and `ceiling`, which sets the quantum.
  CoarseModel(PairwiseModel exact_model, double lower_bound, double ceiling);

  /// The quantum for a model of this many tables whose bound is `gap` below the ceiling.
  static double quantum_for(double gap, size_t tables);

  [[nodiscard]] int node_count() const { return static_cast<int>(nodes.size()); }
  [[nodiscard]] size_t table_count() const { return nodes.size() + edges.size(); }
  [[nodiscard]] std::span<const Link> links_of(int node) const {
    return std::span(links_).subspan(first_link_[node], first_link_[node + 1] - first_link_[node]);
  }

  PairwiseModel exact;
  /// A labelling's exact energy is at least offset + quantum * its sum here.
  double offset = 0;
  double quantum = 1;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Quanta> unaries;
  int shift_count = 0;

 private:
  void choose_scale(double lower_bound, double ceiling);
  void link_nodes();

  std::vector<Quanta> tables_;
  std::vector<Link> links_;
  std::vector<int> first_link_;
};

}  // namespace fanpose::mrf
