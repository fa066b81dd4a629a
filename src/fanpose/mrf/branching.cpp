#include "fanpose/mrf/branching.h"

#include <cstdlib>

namespace fanpose::mrf {

int choose_branching_node(const Dual& dual, std::span<const Favourites> favourites) {
  int best_node = 0;
  double best_score = 0;
  for (int node = 0; node < std::ssize(favourites); ++node) {
    const auto [best, second] = favourites[node];
    if (second < 0) continue;
    // An edge's coupling is what its ends pay for mixing their best and second choices.
    double coupling = 1;
    for (const CoarseModel::Link& link : dual.model->links_of(node)) {
      const auto [other_best, other_second] = favourites[link.other->node];
      if (other_second < 0) continue;
      coupling += std::abs(dual.cost(link, best, other_best) + dual.cost(link, second, other_second) -
                           dual.cost(link, best, other_second) - dual.cost(link, second, other_best));
    }
    if (const double score = coupling / dual.live_counts[node]; score > best_score) {
      best_score = score;
      best_node = node;
    }
  }
  return best_node;
}

}  // namespace fanpose::mrf
