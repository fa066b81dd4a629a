#pragma once

#include <cstdint>

#include "fanpose/mrf/fans.h"
#include "fanpose/mrf/solution.h"

namespace fanpose::mrf {

struct SubgradientOptions {
  /// Each variable is an inner node of exactly one. If there are none, choose_fans() takes `fan_size`.
  Fans fans;
  int fan_size = 0;
  /// The step at time t is tau / (1 + alpha t). A tau of 0 chooses the steps from how the bound behaves.
  double tau = 0;
  double alpha = 0.01;
  /// The weight of the newest subgradient in the heavy ball; 1 gives the plain method.
  double rho = 0.5;
  /// Whether rho falls in proportion to the step.
  bool decreasing_rho = true;
  double epsilon = 1e-6;
  int64_t max_iterations = 20'000;
  Limits limits;
};

/// Algorithm 1 of Kappes, Schmidt and Schnörr: projected subgradient ascent on the dual of a decomposition
/// into k-fans. It does not branch, so it certifies only where that relaxation is tight.
Solution solve_by_subgradient(const FactorGraph& graph, const SubgradientOptions& options = {});

}  // namespace fanpose::mrf
