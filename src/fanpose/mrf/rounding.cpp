#include "fanpose/mrf/rounding.h"

#include <algorithm>
#include <utility>

#include "fanpose/mrf/coarse_kernels.h"

namespace fanpose::mrf {
namespace {

constexpr int kMaxImprovingPasses = 3;

/// The beliefs with the cliques' shifts, which together with the edges make up the energy.
std::vector<Quanta> node_costs(const Dual& dual) {
  std::vector<Quanta> costs = dual.beliefs;
  for (const Dual::Clique& clique : dual.cliques) {
    const int* shifts = clique.shifts.data();
    for (const int node : clique.nodes) {
      Quanta* own = &costs[dual.first_slot(node)];
      for (const int label : dual.live(node))
        own[label] = static_cast<Quanta>(std::clamp<int>(own[label] + shifts[label], -kFull, kFull));
      shifts += dual.model->nodes[node].width;
    }
  }
  return costs;
}

}  // namespace

void find_favourites(const Dual& dual, std::span<const Quanta> excesses,
                     std::vector<Favourites>& favourites) {
  favourites.assign(dual.model->nodes.size(), {-1, -1});
  for (int node = 0; node < dual.model->node_count(); ++node) {
    const Quanta* excess = &excesses[dual.first_slot(node)];
    auto& [best, second] = favourites[node];
    for (const int label : dual.live(node)) {
      if (second >= 0 && excess[label] >= excess[second]) continue;
      second = label;
      if (best < 0 || excess[second] < excess[best]) std::swap(best, second);
    }
  }
}

Labels improve(const Dual& dual, std::vector<int>& chosen) {
  const std::vector<Quanta> costs = node_costs(dual);
  bool changed = true;
  for (int pass = 0; std::exchange(changed, false) && pass < kMaxImprovingPasses; ++pass) {
    for (int node = 0; node < std::ssize(chosen); ++node) {
      if (dual.live_counts[node] == 1) continue;
      const int label = cheapest_label(dual, node, costs, chosen);
      changed |= std::exchange(chosen[node], label) != label;
    }
  }

  const PairwiseModel& exact = dual.model->exact;
  Labels labels = exact.fixed_labels;
  for (size_t node = 0; node < chosen.size(); ++node) {
    labels[exact.nodes[node].variable] = exact.graph_labels[exact.nodes[node].first_label + chosen[node]];
  }
  return labels;
}

Labels round_to_labels(const Dual& dual, std::span<const Quanta> excesses,
                       std::span<const Favourites> favourites) {
  std::vector<int> chosen(favourites.size(), -1);
  std::vector<std::pair<int, int>> surest_first;
  for (int node = 0; node < std::ssize(favourites); ++node) {
    const auto [best, second] = favourites[node];
    if (second < 0) {
      chosen[node] = best;
    } else {
      surest_first.emplace_back(
          excesses[dual.first_slot(node) + best] - excesses[dual.first_slot(node) + second], node);
    }
  }
  std::ranges::sort(surest_first);
  for (const auto& [lead, node] : surest_first) chosen[node] = cheapest_label(dual, node, excesses, chosen);

  return improve(dual, chosen);
}

}  // namespace fanpose::mrf
