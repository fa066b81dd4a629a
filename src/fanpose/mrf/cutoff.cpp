#include "fanpose/mrf/cutoff.h"

namespace fanpose::mrf {
namespace {

/// The one amount by which costs exceed their table's least, if there is just one; otherwise 0.
double energy_step(const FactorGraph& graph) {
  double step = 0;
  for (const Factor& factor : graph.factors()) {
    if (factor.pattern) return 0;
    for (const double cost : factor.costs) {
      if (cost == kForbidden || cost == factor.range.least) continue;
      if (step == 0) step = cost - factor.range.least;
      if (cost - factor.range.least != step) return 0;
    }
  }
  return step;
}

}  // namespace

Cutoff::Cutoff(const FactorGraph& graph, const Progress& progress)
    : progress_(progress), safe_step_(0.99 * energy_step(graph)) {
  double magnitude = 1;
  for (const Factor& factor : graph.factors()) {
    if (factor.range.least == kForbidden) continue;
    above_all_ += factor.range.most_finite;
    magnitude += std::abs(factor.range.most_finite) + std::abs(factor.range.least);
  }
  above_all_ += safe_step_ + 1e-3 * magnitude;
}

bool Cutoff::discards(double bound) {
  if (bound < value()) return false;
  // With no labelling yet, or within one step of the best, nothing better is lost.
  if (progress_.best().energy < kForbidden && tolerance() > safe_step_)
    least_discarded_ = std::min(least_discarded_, bound);
  return true;
}

}  // namespace fanpose::mrf
