#pragma once

#include <cstdint>

#include "fanpose/mrf/dual.h"
#include "fanpose/mrf/fans.h"

namespace fanpose::mrf {

/// Makes one factor of the edges among each fan's inner nodes, which tightens the local polytope to the fan
/// relaxation. A fan too large to search is covered by smaller cliques that share nodes but no edge. A clique
/// with more than `max_labellings` is left out.
void add_cliques(Dual& dual, const Fans& fans, double max_labellings);

/// Returns to single edges, which may lower the bound.
void dissolve_cliques(Dual& dual);

/// Shares each clique's min-marginals equally among its nodes, and returns the work done. Min-marginals more
/// than `horizon` quanta above the clique's best are not told apart, which keeps the search short.
int64_t ascend_cliques(Dual& dual, int horizon);

}  // namespace fanpose::mrf
