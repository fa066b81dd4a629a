#pragma once

#include <optional>

#include "fanpose/mrf/factor_graph.h"

namespace fanpose::mrf {

/// A graph of dense factors on two variables at most, with the same least energy for each labelling of the
/// graph's variables, which come first. Each larger factor becomes a further variable, whose labels are its
/// permitted combinations, and edges that make its members agree with it. Nothing if the graph is of that
/// form already. Throws std::length_error beyond kMaxTableEntries.
std::optional<FactorGraph> pairwise_form(const FactorGraph& graph);

}  // namespace fanpose::mrf
