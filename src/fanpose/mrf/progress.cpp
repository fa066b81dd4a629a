#include "fanpose/mrf/progress.h"

namespace fanpose::mrf {

Progress::Progress(const FactorGraph& graph, const Limits& limits) : graph_(graph), limits_(limits) {
  double least_sum = 0;
  for (const Factor& factor : graph.factors()) {
    least_sum += factor.range.least;
    cost_scale_ += std::abs(factor.range.least);
  }
  best_.labels.assign(graph.variable_count(), 0);
  best_.energy = graph.energy(best_.labels);
  raise_bound(least_sum);
}

double Progress::offer(Labels labels) {
  labels.resize(graph_.variable_count());
  if (complete_) complete_(labels);
  const double energy = graph_.energy(labels);
  if (energy >= best_.energy) return energy;
  best_.energy = energy;
  best_.labels = std::move(labels);
  record();
  return energy;
}

void Progress::raise_bound(double bound) {
  // Above the tables' least costs, a labelling's terms are non-negative and add up to its energy. So rounding
  // errors scale with those two, and this allows for thousands of roundings of each.
  constexpr double kRelativeRoundingError = 1e-12;
  bound = std::min(bound, best_.energy);
  if (bound < kForbidden) bound -= kRelativeRoundingError * (std::abs(bound) + cost_scale_);
  if (bound <= best_.lower_bound) return;
  best_.lower_bound = bound;
  record();
}

void Progress::record() {
  std::vector<Bounds>& history = best_.history;
  const double seconds = stopwatch_.seconds();
  if (history.size() >= 2 && history.back().seconds < 1.01 * history[history.size() - 2].seconds)
    history.pop_back();
  history.push_back({seconds, best_.energy, best_.lower_bound});
}

std::optional<StopReason> Progress::limit_reached() const {
  if (best_.work >= limits_.max_work) return StopReason::kWorkLimit;
  if (limits_.interrupted != nullptr && *limits_.interrupted) return StopReason::kInterrupted;
  if (limits_.max_seconds < kForbidden && stopwatch_.seconds() >= limits_.max_seconds)
    return StopReason::kTimeLimit;
  return std::nullopt;
}

Solution Progress::finish(StopReason unproven) {
  record();
  best_.seconds = best_.history.back().seconds;
  best_.stop_reason = best_.certified() ? StopReason::kOptimal : unproven;
  if (best_.lower_bound == kForbidden) best_.stop_reason = StopReason::kInfeasible;
  return std::move(best_);
}

}  // namespace fanpose::mrf
