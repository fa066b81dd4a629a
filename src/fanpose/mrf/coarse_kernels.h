#pragma once

#include <span>
#include <vector>

#include "fanpose/mrf/dual.h"

namespace fanpose::mrf {

// The fan solver's inner loops, on the widest vectors that this processor has, up to kBlock lanes. They are
// integer code, so every width gives the same result.

/// Writes (cost - least) / quantum, rounded down and clipped, in rows of `width`.
void quantise(const Table& table, double least, double quantum, Quanta* result, int width);

/// Writes the first `columns` columns of a padded table as rows of `result_width`.
void transpose(const Quanta* table, int rows, int width, Quanta* result, int columns, int result_width);

/// One sweep of block-coordinate ascent over the open edges, after which the beliefs' minima are settled. The
/// bound never falls, unless a cost is clipped. It rises fastest if every other sweep is `turned`, so that an
/// edge's ends take turns to go first.
void ascend(Dual& dual, bool turned);

/// For each slot: how many quanta above the bound every labelling with that label lies. This is the
/// min-marginal of the star made of the label's node and its neighbours. It follows ascend().
void find_excesses(const Dual& dual, std::vector<Quanta>& excesses);

/// The node's live label with the least sum of its slot in `costs` and its edges to the `chosen` labels, of
/// which negative ones are passed over.
int cheapest_label(const Dual& dual, int node, std::span<const Quanta> costs, std::span<const int> chosen);

}  // namespace fanpose::mrf
