#include "fanpose/mrf/solve.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/ranges.h>

#include "fanpose/mrf/fan_solver.h"
#include "fanpose/mrf/smooth_solver.h"

namespace fanpose::mrf {

Solution solve(const FactorGraph& graph, std::string_view method, const SolveOptions& options) {
  const auto* const name = std::ranges::find(kMethodNames, method);
  const auto* const first_smooth = std::ranges::find(kMethodNames, "newton");
  if (name == kMethodNames.end())
    throw std::invalid_argument(fmt::format("the method must be one of {}", fmt::join(kMethodNames, ", ")));
  if (options.gap > 0 && name < first_smooth)
    throw std::invalid_argument("a gap needs the method newton, quasi-newton or fista");
  if (method == "fan") {
    if (options.max_iterations)
      throw std::invalid_argument("a limit on iterations needs another method than fan");
    return solve_by_fans(graph, {.limits = options.limits});
  }
  const auto limited = [&](auto own) {
    own.limits = options.limits;
    own.max_iterations = options.max_iterations.value_or(own.max_iterations);
    return own;
  };
  if (name < first_smooth) return solve_by_subgradient(graph, limited(options.subgradient));
  return solve_smoothed(graph, limited(SmoothOptions{.method = static_cast<SmoothMethod>(name - first_smooth),
                                                     .gap = options.gap,
                                                     .threads = options.threads}));
}

const char* name_of(StopReason reason) {
  return std::array{"optimal",     "infeasible", "work limit", "time limit", "iteration limit",
                    "interrupted", "precision",  "converged",  "gap"}[static_cast<size_t>(reason)];
}

}  // namespace fanpose::mrf
