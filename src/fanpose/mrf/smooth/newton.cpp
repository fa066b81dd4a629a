#include <algorithm>
#include <cmath>

#include "fanpose/mrf/smooth/ascent.h"

namespace fanpose::mrf {
namespace {

class Newton : public Ascent {
 public:
  Newton(SmoothedDual& dual, std::function<bool()> must_stop)
      : dual_(dual), must_stop_(std::move(must_stop)) {}

  void step(SmoothedDual::Point& point) override {
    constexpr double kMinDamping = 1e-9;
    constexpr double kMaxDamping = 1e3;
    const double damping = damping_ / dual_.temperature();
    const Eigen::VectorXd direction = solve(point, damping);
    // Conjugate gradients end at the damped model's top along their own result.
    const double promised = (point.gradient.dot(direction) + damping * direction.squaredNorm()) / 2;
    const double share = search_line(dual_, point, direction, trial_);
    const double kept = share < 1 ? 0 : (trial_.value - point.value) / promised;
    damping_ = std::clamp(damping_ * (kept < 0.25  ? 4
                                      : kept < 0.5 ? 1
                                      : kept < 0.9 ? 0.5
                                                   : 0.25),
                          kMinDamping, kMaxDamping);
    std::swap(point, trial_);
  }

 private:
  /// Roughly, (damping - Hessian)^-1 gradient.
  Eigen::VectorXd solve(const SmoothedDual::Point& point, double damping) {
    constexpr int kMaxSteps = 50;
    constexpr double kResidualShare = 0.1;
    const Eigen::VectorXd preconditioner = (dual_.curvatures().array() + damping).inverse();
    Eigen::VectorXd solution = Eigen::VectorXd::Zero(dual_.size());
    Eigen::VectorXd residual = point.gradient;
    Eigen::VectorXd direction = preconditioner.cwiseProduct(residual);
    double size = residual.dot(direction);
    const double small_enough = kResidualShare * kResidualShare * size;
    for (int steps = 0; steps < kMaxSteps && size > small_enough && !must_stop_(); ++steps) {
      const Eigen::VectorXd bent = dual_.curvature_along(point.multipliers, direction) + damping * direction;
      const double curvature = direction.dot(bent);
      if (curvature <= 0) break;
      solution += size / curvature * direction;
      residual -= size / curvature * bent;
      const double last_size = std::exchange(size, residual.dot(preconditioner.cwiseProduct(residual)));
      direction = preconditioner.cwiseProduct(residual) + size / last_size * direction;
    }
    return solution;
  }

  SmoothedDual& dual_;
  std::function<bool()> must_stop_;
  double damping_ = 0.1;  ///< times the temperature, since curvature grows as that falls
  SmoothedDual::Point trial_;
};

}  // namespace

std::unique_ptr<Ascent> make_newton(SmoothedDual& dual, std::function<bool()> must_stop) {
  return std::make_unique<Newton>(dual, std::move(must_stop));
}

}  // namespace fanpose::mrf
