#pragma once

#include <functional>
#include <memory>

#include "fanpose/mrf/smooth/smoothed_dual.h"

namespace fanpose::mrf {

/// A way to climb a smoothed dual.
class Ascent {
 public:
  virtual ~Ascent() = default;

  /// Moves an evaluated point, and leaves it evaluated. It stays where doubles show no way up.
  virtual void step(SmoothedDual::Point& point) = 0;

  /// Is told that the temperature has fallen.
  virtual void cool() {}
};

/// Damped Newton steps from truncated, preconditioned conjugate gradients. The damping plays the part of a
/// trust region. A step is cut short once `must_stop` says so.
std::unique_ptr<Ascent> make_newton(SmoothedDual& dual, std::function<bool()> must_stop);

/// Limited-memory BFGS on top of the Hessian's diagonal.
std::unique_ptr<Ascent> make_quasi_newton(SmoothedDual& dual);

/// Beck and Teboulle's accelerated gradient method, with a step that adapts both ways and restarts.
std::unique_ptr<Ascent> make_fista(SmoothedDual& dual);

/// Sets `trial` to an evaluated point along an uphill direction that gains enough (Armijo), trying the whole
/// step first. Returns the share of it that was taken, or 0 with `trial` at `start`.
double search_line(SmoothedDual& dual, const SmoothedDual::Point& start, const Eigen::VectorXd& direction,
                   SmoothedDual::Point& trial);

}  // namespace fanpose::mrf
