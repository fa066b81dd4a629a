#include "fanpose/mrf/subgradient.h"

#include "fanpose/mrf/decomposition.h"
#include "fanpose/mrf/pairwise_form.h"
#include "fanpose/mrf/progress.h"

namespace fanpose::mrf {
namespace {

/// The sequences tau and rho, by the paper's schedule or by themselves.
class Schedule {
 public:
  explicit Schedule(const SubgradientOptions& options) : options_(options), first_tau_(options.tau) {}

  /// Moves on to an iteration whose dual value is known.
  void advance(int64_t iteration, double dual_value) {
    constexpr int kMaxStalledIterations = 10;
    if (options_.tau > 0) {
      share_ = 1 / (1 + options_.alpha * static_cast<double>(iteration));
    } else if (dual_value > best_value_) {
      best_value_ = dual_value;
      share_ = std::min(1.0, share_ * 1.1);
      waited_ = 0;
    } else if (++waited_ == kMaxStalledIterations) {
      share_ *= 0.7;
      waited_ = 0;
    }
  }

  [[nodiscard]] double rho() const {
    // Automatic steps can shrink fast, and a ball that heavy would never turn again.
    constexpr double kMinAutomaticShare = 0.1;
    return options_.rho *
           (options_.decreasing_rho ? std::max(share_, options_.tau > 0 ? 0 : kMinAutomaticShare) : 1);
  }

  /// The first automatic step is half of Polyak's, from the gap and the subgradient's squared length.
  double tau(double gap, double squared_length) {
    if (first_tau_ == 0) first_tau_ = gap < kForbidden ? gap / squared_length / 2 : 1;
    return first_tau_ * share_;
  }

 private:
  const SubgradientOptions& options_;
  double first_tau_;
  double share_ = 1;  ///< of the first step
  double best_value_ = -kForbidden;
  int waited_ = 0;
};

}  // namespace

Solution solve_by_subgradient(const FactorGraph& graph, const SubgradientOptions& options) {
  Progress progress(graph, options.limits);
  const std::optional<FactorGraph> form = pairwise_form(graph);
  const FactorGraph& pairwise = form ? *form : graph;
  Fans fans = options.fans.empty() ? choose_fans(pairwise, options.fan_size) : options.fans;
  for (int added = graph.variable_count(); !options.fans.empty() && added < pairwise.variable_count();
       ++added)
    fans.push_back({added});
  Decomposition decomposition(pairwise, fans);
  Schedule schedule(options);
  std::vector<Labels> optima(decomposition.fans().size());
  double terms = 0;
  for (const KFan& fan : decomposition.fans())
    terms += fan.variable_count() + static_cast<double>(fan.edges.size());
  double distance_moved = 0;

  for (int64_t iteration = 0;; ++iteration) {
    double dual_value = decomposition.constant();
    for (size_t index = 0; index < optima.size(); ++index) {
      std::optional<KFanOptimum> optimum = solve_k_fan(decomposition.fans()[index], progress);
      if (!optimum) return progress.finish(progress.limit_reached().value_or(StopReason::kWorkLimit));
      dual_value += optimum->energy;
      // Equation 13. Once the fans begin to agree, most repeat their labelling.
      if (optimum->labels != optima[index]) progress.offer(optimum->labels);
      optima[index] = std::move(optimum->labels);
    }
    // Equation 14. No multiplier is larger than the distance moved, which bounds what they add to rounding.
    progress.raise_bound(dual_value - 1e-15 * terms * distance_moved);
    progress.count_iteration();

    const Solution& best = progress.best();
    const bool fans_agree = std::ranges::adjacent_find(optima, std::not_equal_to()) == optima.end();
    if (dual_value == kForbidden || best.energy - best.lower_bound <= options.epsilon || fans_agree)
      return progress.finish(StopReason::kPrecision);
    if (const std::optional<StopReason> limit = progress.limit_reached()) return progress.finish(*limit);
    if (iteration + 1 >= options.max_iterations) return progress.finish(StopReason::kIterationLimit);

    schedule.advance(iteration, dual_value);
    const double squared_length = decomposition.steer(optima, iteration == 0 ? 1 : schedule.rho());
    const double tau = schedule.tau(best.energy - dual_value, squared_length);
    decomposition.step(tau);
    distance_moved += tau;
  }
}

}  // namespace fanpose::mrf
