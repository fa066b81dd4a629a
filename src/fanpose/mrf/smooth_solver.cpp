#include "fanpose/mrf/smooth_solver.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/median.h"
#include "fanpose/mrf/progress.h"
#include "fanpose/mrf/smooth/ascent.h"
#include "fanpose/mrf/smooth/belief_rounding.h"

namespace fanpose::mrf {
namespace {

/// A quarter of a typical factor's range of costs.
double first_temperature(const FactorGraph& graph) {
  std::vector<double> ranges;
  for (const Factor& factor : graph.factors()) {
    if (factor.range.most_finite > factor.range.least)
      ranges.push_back(factor.range.most_finite - factor.range.least);
  }
  return std::clamp(median(std::move(ranges)).value_or(1) / 4, 1e-100, 1e100);
}

constexpr double kLastTemperature = 1e-5;

/// Where a step has ended.
struct Climb {
  bool is_near_top = false;  ///< enough to sharpen the smoothing
  bool has_settled = false;  ///< the supplement's exit test, on the value, the step and the gradient
};

class SmoothSearch {
 public:
  SmoothSearch(const FactorGraph& graph, const SmoothOptions& options)
      : graph_(graph),
        options_(options),
        progress_(graph, options.limits),
        factors_of_(graph.factors_by_variable()),
        dual_(graph, options.joins_cliques, options.threads),
        point_{Eigen::VectorXd::Zero(dual_.size())} {}

  Solution run() {
    constexpr int64_t kStepsBetweenReports = 10;
    const std::unique_ptr<Ascent> ascent = make_ascent();
    const double last_temperature = kLastTemperature * std::min(1.0, first_temperature_);
    set_temperature(first_temperature_);
    std::optional<StopReason> stop = report();
    while (!stop) {
      const Climb climb = take_step(*ascent);
      const bool is_cold = dual_.temperature() <= last_temperature;
      stop = progress_.limit_reached();
      if (progress_.best().iterations >= options_.max_iterations) stop = StopReason::kIterationLimit;
      if (is_cold && climb.is_near_top && climb.has_settled) stop = StopReason::kConverged;
      const bool cools = !stop && !is_cold && climb.is_near_top;
      if (stop || cools || progress_.best().iterations % kStepsBetweenReports == 0) {
        if (const std::optional<StopReason> closed = report()) stop = closed;
      }
      if (cools) {
        set_temperature(dual_.temperature() / 2);
        ascent->cool();
      }
    }
    return progress_.finish(*stop);
  }

 private:
  std::unique_ptr<Ascent> make_ascent() {
    if (options_.method == SmoothMethod::kNewton)
      return make_newton(dual_, [this] { return progress_.limit_reached().has_value(); });
    return options_.method == SmoothMethod::kFista ? make_fista(dual_) : make_quasi_newton(dual_);
  }

  void set_temperature(double temperature) {
    constexpr double kShareOfTheFirst = 1.0 / 6;
    constexpr double kFirstDisagreement = 0.1;
    dual_.set_temperature(temperature);
    dual_.evaluate(point_);
    // The gradient must also vanish with the temperature, or a long gentle slope would never be climbed.
    small_gradient_ =
        std::min(kShareOfTheFirst * point_.gradient.norm(),
                 kFirstDisagreement * std::sqrt(graph_.variable_count() * temperature / first_temperature_));
  }

  Climb take_step(Ascent& ascent) {
    last_multipliers_ = point_.multipliers;
    const double last_value = point_.value;
    ascent.step(point_);
    progress_.count_iteration();
    progress_.add_work(dual_.take_work());
    const double step = (point_.multipliers - last_multipliers_).lpNorm<Eigen::Infinity>();
    return {step == 0 || point_.gradient.norm() <= std::max(small_gradient_, 1e-6),
            std::abs(point_.value - last_value) < 1e-3 && step < 1e-3 &&
                point_.gradient.lpNorm<Eigen::Infinity>() < 0.5};
  }

  /// Offers the point's bound and labelling, and says whether they end the search.
  std::optional<StopReason> report() {
    progress_.offer(
        fuse(graph_, factors_of_, round_beliefs(graph_, factors_of_, dual_), progress_.best().labels));
    progress_.raise_bound(dual_.lower_bound(point_.multipliers));
    const Solution& best = progress_.best();
    if (best.certified() || best.lower_bound == kForbidden) return StopReason::kOptimal;
    if (best.energy - best.lower_bound <= options_.gap * std::abs(best.lower_bound)) return StopReason::kGap;
    return std::nullopt;
  }

  const FactorGraph& graph_;
  const SmoothOptions& options_;
  Progress progress_;
  std::vector<std::vector<int>> factors_of_;
  SmoothedDual dual_;
  SmoothedDual::Point point_;
  Eigen::VectorXd last_multipliers_;
  double first_temperature_ = first_temperature(graph_);
  double small_gradient_ = 0;
};

}  // namespace

Solution solve_smoothed(const FactorGraph& graph, const SmoothOptions& options) {
  return SmoothSearch(graph, options).run();
}

}  // namespace fanpose::mrf
