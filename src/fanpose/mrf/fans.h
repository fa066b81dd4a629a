#pragma once

#include <vector>

#include "fanpose/mrf/pairwise_model.h"

namespace fanpose::mrf {

/// Sets of the graph's variables: the inner nodes of each fan.
using Fans = std::vector<std::vector<int>>;

/// The largest clique whose labellings are searched as one.
inline constexpr int kMaxSearchedClique = 6;

/// Cliques that share no edge and together hold every edge, those that make the best fans first: small enough
/// to search, and strongly coupled. On a pose graph these are the epipolar cliques, and then the views.
Fans ranked_cliques(const PairwiseModel& model);

/// Divides all variables into fans of at most `size` inner nodes. Cliques of just that size are taken first,
/// and then pieces of larger ones. A size of 0 takes that of the best clique, or 4 if that is too large.
Fans choose_fans(const FactorGraph& graph, int size = 0);

}  // namespace fanpose::mrf
