#pragma once

#include <span>

#include "fanpose/mrf/smooth/chains.h"

namespace fanpose::mrf {

/// A weight of 0 is 2 to this power, which needs no special case.
inline constexpr double kLeastOffset = -1e290;

/// What to find out about some chains. The arrays of slots are those of all chains.
struct Pass {
  /// That of the arcs' weights; or 0, for the least energies alone.
  double temperature = 0;
  /// For each slot, the cost of that label of that copy.
  const double* costs = nullptr;
  /// For each slot, how fast its cost changes. With these, `marginals` gets how fast they change.
  const double* slopes = nullptr;
  /// For each slot, the probability of that label in its chain; null if they are not wanted.
  double* marginals = nullptr;
};

/// Sum-product on chains of the same stages, one in each vector lane. Gives each chain's soft minimum, -T log
/// sum exp(-energy / T).
///
/// As in Kannan, Komodakis and Paragios, each term of a message has its own offset, so no sum underflows
/// however cold it is. Here the offsets are powers of two, which saves an exponential for each term.
void sum_product(std::span<const Chain> chains, const Pass& pass, std::span<double> energies);

}  // namespace fanpose::mrf
