#include <cmath>

#include "fanpose/mrf/smooth/ascent.h"

namespace fanpose::mrf {
namespace {

class Fista : public Ascent {
 public:
  explicit Fista(SmoothedDual& dual) : dual_(dual), last_(Eigen::VectorXd::Zero(dual.size())) {}

  /// The point is the one that momentum has carried ahead.
  void step(SmoothedDual::Point& point) override {
    constexpr double kGrowth = 1.05;
    constexpr double kLongest = 1e3;
    constexpr double kShortest = 1e-6;
    const double promise = point.gradient.squaredNorm() / 2;
    const double rounding = 1e-14 * std::abs(point.value);
    for (length_ = std::min(kGrowth * length_, kLongest);; length_ /= 2) {
      const double step = length_ * dual_.temperature();
      next_ = point.multipliers + step * point.gradient;
      if (length_ < kShortest || dual_.value(next_) >= point.value + step * promise - rounding) break;
    }
    if (point.gradient.dot(next_ - last_) < 0) momentum_ = 1;
    const double last_momentum = std::exchange(momentum_, (1 + std::sqrt(1 + 4 * momentum_ * momentum_)) / 2);
    point.multipliers = next_ + (last_momentum - 1) / momentum_ * (next_ - last_);
    std::swap(last_, next_);
    dual_.evaluate(point);
  }

  void cool() override { momentum_ = 1; }

 private:
  SmoothedDual& dual_;
  double length_ = 1;  ///< of a step, in temperatures
  double momentum_ = 1;
  Eigen::VectorXd last_;
  Eigen::VectorXd next_;
};

}  // namespace

std::unique_ptr<Ascent> make_fista(SmoothedDual& dual) { return std::make_unique<Fista>(dual); }

}  // namespace fanpose::mrf
