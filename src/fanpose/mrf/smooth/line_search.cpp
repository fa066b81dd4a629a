#include <algorithm>

#include "fanpose/mrf/smooth/ascent.h"

namespace fanpose::mrf {

double search_line(SmoothedDual& dual, const SmoothedDual::Point& start, const Eigen::VectorXd& direction,
                   SmoothedDual::Point& trial) {
  constexpr double kEnough = 1e-4;
  constexpr int kMaxTrials = 20;
  const double slope = start.gradient.dot(direction);
  double share = 1;
  for (int trials = 0; trials < kMaxTrials && slope > 0; ++trials) {
    trial.multipliers = start.multipliers + share * direction;
    dual.evaluate(trial);
    const double gain = trial.value - start.value;
    // A concave function that still rises has gained, even where its value is too large to show it.
    if (gain >= kEnough * share * slope || trial.gradient.dot(direction) >= 0) return share;
    // The top of the parabola through both values.
    share *= std::clamp(share * slope / (2 * (share * slope - gain)), 0.1, 0.5);
  }
  trial.multipliers = start.multipliers;
  dual.evaluate(trial);
  return 0;
}

}  // namespace fanpose::mrf
