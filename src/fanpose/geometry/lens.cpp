#include "fanpose/geometry/lens.h"

#include <cmath>

#include <Eigen/LU>

namespace fanpose {

Vector2d Lens::distort(const Vector2d& ideal) const {
  const std::array<double, 8>& k = coefficients;
  const double r2 = ideal.squaredNorm();
  if (fisheye) {
    if (r2 == 0) return ideal;
    const double angle = std::atan(std::sqrt(r2));
    const double a2 = angle * angle;
    return ideal * (angle * (1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3])))) / std::sqrt(r2));
  }
  const double radial =
      (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[4]))) / (1 + r2 * (k[5] + r2 * (k[6] + r2 * k[7])));
  const double x = ideal.x();
  const double y = ideal.y();
  return radial * ideal +
         Vector2d(2 * k[2] * x * y + k[3] * (r2 + 2 * x * x), k[2] * (r2 + 2 * y * y) + 2 * k[3] * x * y);
}

Eigen::Matrix2d Lens::jacobian_at(const Vector2d& ideal) const {
  const std::array<double, 8>& k = coefficients;
  Eigen::Matrix2d jacobian;
  if (fisheye) {
    constexpr double kDelta = 1e-7;
    const Vector2d here = distort(ideal);
    jacobian << distort(ideal + Vector2d(kDelta, 0)) - here, distort(ideal + Vector2d(0, kDelta)) - here;
    return jacobian / kDelta;
  }
  const double x = ideal.x();
  const double y = ideal.y();
  const double r2 = x * x + y * y;
  const double shrinking = 1 / (1 + r2 * (k[5] + r2 * (k[6] + r2 * k[7])));
  const double radial = (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[4]))) * shrinking;
  const double slope =
      2 * shrinking *
      (k[0] + r2 * (2 * k[1] + 3 * r2 * k[4]) - radial * (k[5] + r2 * (2 * k[6] + 3 * r2 * k[7])));
  const double across = slope * x * y + 2 * (k[2] * x + k[3] * y);
  jacobian << radial + slope * x * x + 2 * k[2] * y + 6 * k[3] * x, across, across,
      radial + slope * y * y + 6 * k[2] * y + 2 * k[3] * x;
  return jacobian;
}

std::optional<Vector2d> Lens::undistort(const Vector2d& distorted) const {
  // Newton's method, since the usual fixed-point iteration diverges in the corners of wide lenses.
  constexpr int kMaxSteps = 30;
  Vector2d ideal = distorted;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Vector2d miss = distort(ideal) - distorted;
    if (miss.squaredNorm() < 1e-22) return ideal;
    const Eigen::Matrix2d jacobian = jacobian_at(ideal);
    if (jacobian.determinant() <= 0) break;
    ideal -= jacobian.inverse() * miss;
    // The next miss would be about this one's square.
    if (miss.squaredNorm() < 1e-13 && jacobian.determinant() > 0.1) return ideal;
  }
  return std::nullopt;
}

}  // namespace fanpose
