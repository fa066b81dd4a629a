#pragma once

#include <span>
#include <vector>

#include "fanpose/mrf/fans.h"
#include "fanpose/mrf/k_fan.h"

namespace fanpose::mrf {

/// The paper's equation 5: each fan gets an equal share of every unary, and each edge is shared equally by
/// the fans that hold it. Lagrange multipliers that add up to zero then move costs between the fans.
class Decomposition {
 public:
  /// Each variable must be an inner node of exactly one fan.
  Decomposition(const FactorGraph& graph, const Fans& fans);

  [[nodiscard]] const std::vector<KFan>& fans() const { return fans_; }
  /// The graph's energy is this plus the fans' energies.
  [[nodiscard]] double constant() const { return constant_; }

  /// Blends the projected subgradient at the fans' optima into the direction of ascent, with the weight
  /// `rho`. Returns that subgradient's squared length.
  double steer(std::span<const Labels> optima, double rho);

  /// Moves the multipliers along the direction, and projects them back to a sum of zero.
  void step(double tau);

 private:
  struct Multipliers {
    std::vector<double> shares;  ///< the fan's costs when the multipliers are zero
    std::vector<double> values;
    std::vector<double> direction;
  };

  double constant_ = 0;
  std::vector<int> fan_of_variable_;
  std::vector<KFan> fans_;
  std::vector<Multipliers> multipliers_;
};

}  // namespace fanpose::mrf
