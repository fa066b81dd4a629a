#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "fanpose/mrf/subgradient.h"

namespace fanpose::mrf {

inline constexpr std::array<std::string_view, 5> kMethodNames = {"fan", "subgradient", "newton",
                                                                 "quasi-newton", "fista"};

/// The options of all methods; each takes those that it has.
struct SolveOptions {
  Limits limits;
  std::optional<int64_t> max_iterations;
  double gap = 0;
  int threads = 0;
  SubgradientOptions subgradient;
};

/// Solves by the method of one of those names. Throws std::invalid_argument on another, or on an option that
/// the method lacks.
Solution solve(const FactorGraph& graph, std::string_view method, const SolveOptions& options = {});

/// Such as "time limit".
const char* name_of(StopReason reason);

}  // namespace fanpose::mrf
