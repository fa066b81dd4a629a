#pragma once

#include <functional>
#include <optional>

#include "fanpose/base/stopwatch.h"
#include "fanpose/mrf/solution.h"

namespace fanpose::mrf {

/// What every solver keeps track of: the best labelling, the best bound, and its limits.
class Progress {
 public:
  Progress(const FactorGraph& graph, const Limits& limits);

  [[nodiscard]] const Solution& best() const { return best_; }

  /// Keeps the labelling if it is the best so far, and returns its energy. It may be one of the graph's
  /// pairwise form.
  double offer(Labels labels);
  /// For a solver that leaves some variables out.
  void complete_offers_with(std::function<void(Labels&)> complete) { complete_ = std::move(complete); }

  /// Takes a bound as computed, and lowers it by what rounding may have added.
  void raise_bound(double bound);

  void add_work(int64_t work) { best_.work += work; }
  void count_iteration() { ++best_.iterations; }

  /// The limit that has been reached, if any has.
  [[nodiscard]] std::optional<StopReason> limit_reached() const;

  /// `unproven` is the reason to give if the bounds prove neither an optimum nor that there is none.
  Solution finish(StopReason unproven);

 private:
  void record();

  const FactorGraph& graph_;
  Limits limits_;
  std::function<void(Labels&)> complete_;
  Stopwatch stopwatch_;
  double cost_scale_ = 0;
  Solution best_;
};

}  // namespace fanpose::mrf
