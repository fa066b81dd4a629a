#pragma once

#include <cstdint>

#include "fanpose/mrf/solution.h"

namespace fanpose::mrf {

enum class SmoothMethod : uint8_t { kNewton, kQuasiNewton, kFista };

struct SmoothOptions {
  SmoothMethod method = SmoothMethod::kQuasiNewton;
  /// Whether cliques that follow on from one another, such as (a, b, c) and (b, c, d), are solved together.
  /// That gives a tighter bound.
  bool joins_cliques = true;
  /// Stops once the energy is within this share of the bound.
  double gap = 0;
  int64_t max_iterations = 100'000;
  int threads = 0;  ///< 0 takes every core; the result is the same with any number
  Limits limits;
};

/// Maximises the smoothed dual of a graph of any order, and sharpens the smoothing as it goes (Kannan,
/// Komodakis and Paragios). The bound is that of the true dual, and the labelling is rounded. It does not
/// branch, so it certifies only where the relaxation is tight.
Solution solve_smoothed(const FactorGraph& graph, const SmoothOptions& options = {});

}  // namespace fanpose::mrf
