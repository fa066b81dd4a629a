#pragma once

#include "fanpose/mrf/factor_graph.h"
#include "fanpose/mrf/fans.h"

namespace fanpose::mrf {

/// For each label of each variable in turn, its probability under exp(-energy / temperature) while the
/// variables outside its block keep `labels`, which must be permitted. The blocks are the fans' inner nodes,
/// cut where they have more than a few hundred labellings. Each variable must be in one fan.
std::vector<double> block_marginals(const FactorGraph& graph, const Labels& labels, const Fans& fans,
                                    double temperature);

}  // namespace fanpose::mrf
