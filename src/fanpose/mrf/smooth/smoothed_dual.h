#pragma once

#include <utility>
#include <vector>

#include <Eigen/Core>

#include "fanpose/mrf/smooth/sum_product.h"

namespace fanpose::mrf {

/// The Lagrangian dual of a graph's chains, with a soft minimum in place of each chain's minimum. It is
/// concave and smooth, and lies below the true dual by at most the temperature times the logarithm of the
/// chains' numbers of labellings.
///
/// A variable's copies share its unary equally, and the multipliers move costs between them. For each label,
/// n copies have n - 1 multipliers, in Helmert's orthonormal basis of the moves that add up to 0. So the
/// multipliers are unconstrained.
class SmoothedDual {
 public:
  struct Point {
    Eigen::VectorXd multipliers;
    double value = 0;
    Eigen::VectorXd gradient;
  };

  SmoothedDual(const FactorGraph& graph, bool joins_cliques, int threads);

  [[nodiscard]] Eigen::Index size() const { return size_; }
  [[nodiscard]] double temperature() const { return temperature_; }
  void set_temperature(double temperature);

  /// The true dual, less what rounding may have added: no labelling has a lower energy.
  double lower_bound(const Eigen::VectorXd& multipliers);
  double value(const Eigen::VectorXd& multipliers);
  /// Sets the point's value and gradient, and the beliefs.
  void evaluate(Point& point);
  /// Minus the Hessian, which is positive semi-definite, times a direction.
  Eigen::VectorXd curvature_along(const Eigen::VectorXd& multipliers, const Eigen::VectorXd& direction);

  /// For each label of a variable, the mean of its copies' marginals at the point that was evaluated last.
  [[nodiscard]] std::span<const double> beliefs(int variable) const {
    return std::span(beliefs_).subspan(variables_[variable].first_label, variables_[variable].label_count);
  }
  /// The diagonal of minus the Hessian at that point, if the copies agreed.
  [[nodiscard]] Eigen::VectorXd curvatures() const;

  /// Arcs visited since the last call.
  int64_t take_work() { return std::exchange(work_, 0); }

 private:
  struct Variable {
    int label_count = 0;
    size_t first_label = 0;
    size_t first_multiplier = 0;
    std::vector<size_t> copies;  ///< their first slots
  };

  /// Calls work(index) for 0 to count - 1, on several threads if the model is large.
  void share_out(size_t count, const auto& work) const;
  void for_each_variable(const auto& work) const;
  /// From multipliers to each slot's cost, and its transpose.
  void spread(const Eigen::VectorXd& multipliers, bool adds_unaries, std::vector<double>& slots) const;
  void collect(const std::vector<double>& slots, Eigen::VectorXd& multipliers) const;
  double run(const Eigen::VectorXd& multipliers, Pass pass);

  Chains chains_;
  int threads_;
  std::vector<std::span<const Chain>> batches_;
  std::vector<Variable> variables_;
  Eigen::Index size_ = 0;
  double constant_ = 0;
  std::vector<double> unaries_;
  std::vector<double> beliefs_;
  double temperature_ = 0;
  int64_t work_ = 0;
  std::vector<double> costs_;
  std::vector<double> slopes_;
  std::vector<double> marginals_;
  std::vector<double> energies_;
};

}  // namespace fanpose::mrf
