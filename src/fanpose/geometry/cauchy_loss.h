#pragma once

#include <cmath>

namespace fanpose {

/// The robust loss log(1 + r^2 / scale^2). Its functions take the squared residual r^2, in the unit of
/// `scale` squared.
class CauchyLoss {
 public:
  explicit constexpr CauchyLoss(double scale) : squared_scale_(scale * scale) {}

  /// Returns the loss that is r^2 / (2 deviation^2) for small residuals, like a Gaussian's negative
  /// log-likelihood.
  static constexpr CauchyLoss from_deviation(double deviation) {
    CauchyLoss loss(deviation);
    loss.squared_scale_ *= 2;
    return loss;
  }

  [[nodiscard]] double compute_cost(double squared_residual) const {
    return std::log1p(squared_residual / squared_scale_);
  }

  /// Returns the weight for iteratively reweighted least squares: 1 at r = 0, and 1/2 at r = scale.
  [[nodiscard]] double compute_weight(double squared_residual) const {
    return squared_scale_ / (squared_scale_ + squared_residual);
  }

 private:
  double squared_scale_;
};

}  // namespace fanpose
