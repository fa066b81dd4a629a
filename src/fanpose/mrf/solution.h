#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "fanpose/mrf/factor_graph.h"

namespace fanpose::mrf {

/// The gap that a certificate allows, relative to max(1, |energy|).
inline constexpr double kCertifiedGap = 1e-6;

/// When to give up, and return the best labelling so far with a valid bound.
struct Limits {
  /// Table entries visited. Unlike the others, this limit gives the same result on every run.
  int64_t max_work = std::numeric_limits<int64_t>::max();
  double max_seconds = std::numeric_limits<double>::infinity();
  /// Another thread or a signal handler may set it.
  const std::atomic<bool>* interrupted = nullptr;
};

enum class StopReason : uint8_t {
  kOptimal,
  kInfeasible,  ///< every labelling is forbidden
  kWorkLimit,
  kTimeLimit,
  kIterationLimit,
  kInterrupted,
  kPrecision,  ///< the costs cancel so much that doubles cannot prove the gap closed
  kConverged,  ///< a smoothed method has passed its exit test, and the relaxation leaves a gap
  kGap,        ///< the gap is as small as was asked
};

struct Bounds {
  double seconds = 0;
  double energy = kForbidden;
  double lower_bound = -kForbidden;
};

struct Solution {
  Labels labels;
  /// The energy of `labels`; kForbidden if no permitted labelling was found.
  double energy = kForbidden;
  /// No labelling has a lower energy; kForbidden if none is permitted.
  double lower_bound = -kForbidden;
  StopReason stop_reason = StopReason::kOptimal;
  double seconds = 0;
  int64_t work = 0;
  /// Branchings of the fan solver, or steps of another method.
  int64_t iterations = 0;
  /// How the bounds closed, at most one entry for each percent of time.
  std::vector<Bounds> history;

  [[nodiscard]] bool certified() const {
    return energy < kForbidden && energy - lower_bound <= kCertifiedGap * std::max(1.0, std::abs(energy));
  }
};

}  // namespace fanpose::mrf
