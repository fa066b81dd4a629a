#pragma once

#include "fanpose/mrf/progress.h"

namespace fanpose::mrf {

/// Decides which labellings a search may give up, and remembers how good the best of them could have been.
class Cutoff {
 public:
  Cutoff(const FactorGraph& graph, const Progress& progress);

  /// The energy to beat. Until a permitted labelling is found, it lies above them all.
  [[nodiscard]] double ceiling() const { return std::min(progress_.best().energy, above_all_); }

  /// Labellings with a lower bound of this or more can be given up.
  [[nodiscard]] double value() const { return ceiling() - std::max(tolerance(), safe_step_); }

  /// Whether they can; if so, they count as given up.
  bool discards(double bound);

  [[nodiscard]] double least_discarded() const { return least_discarded_; }

 private:
  [[nodiscard]] double tolerance() const { return kCertifiedGap / 2 * std::max(1.0, std::abs(ceiling())); }

  const Progress& progress_;
  double above_all_ = 0;
  /// Where all energies are whole steps apart, as in graph colouring, a little less than one step.
  double safe_step_ = 0;
  double least_discarded_ = kForbidden;
};

}  // namespace fanpose::mrf
