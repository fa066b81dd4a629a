#pragma once

#include "fanpose/mrf/smooth/smoothed_dual.h"

namespace fanpose::mrf {

/// The most believed labels, improved by changing one variable at a time to another label that has some
/// belief. `factors_of` is the graph's factors_by_variable().
Labels round_beliefs(const FactorGraph& graph, const std::vector<std::vector<int>>& factors_of,
                     const SmoothedDual& dual);

/// In each connected region where two labellings differ, the labels of the one that is cheaper there.
Labels fuse(const FactorGraph& graph, const std::vector<std::vector<int>>& factors_of, Labels labels,
            const Labels& others);

}  // namespace fanpose::mrf
