#pragma once

#include <cstdint>

#include "fanpose/estimation/graph_options.h"
#include "fanpose/mrf/subgradient.h"

namespace fanpose {

/// kLinear and kRobust are the baselines, which triangulate the primary candidates.
enum class Method : uint8_t { kFan, kSubgradient, kLinear, kRobust };

/// The settings `method`, `graph.*`, `solver.*`, `subgradient.*` and `triangulation.*`, whose defaults are in
/// configs/default.yaml.
struct EstimatorOptions {
  Method method{};
  GraphOptions graph;
  int64_t max_solver_work{};
  mrf::SubgradientOptions subgradient;
  double loss_scale_statures{};
  double inlier_distance_statures{};

  [[nodiscard]] bool uses_mrf() const { return method == Method::kFan || method == Method::kSubgradient; }
};

}  // namespace fanpose
