#pragma once

#include <string>

#include "fanpose/base/files.h"
#include "fanpose/mrf/factor_graph.h"

namespace fanpose::mrf {

/// Reads a MARKOV or BAYES model, plain or compressed with xz or gzip. Costs are minus the logarithms of its
/// potentials; a file named *.LG holds the logarithms. Throws InputError, naming the line, on any fault.
FactorGraph read_uai(const fs::path& file, int threads = 1);

/// The graph as a UAI MARKOV file with the potentials exp(-cost), so that minus the logarithm of their
/// product is the energy. Throws std::range_error on a finite cost whose potential a double cannot hold.
std::string format_uai(const FactorGraph& graph);

}  // namespace fanpose::mrf
