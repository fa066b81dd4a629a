#include "fanpose/geometry/point_quadric.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace fanpose {

std::optional<Vector3d> PointQuadric::compute_minimizer() const {
  const double trace = a_.trace();
  if (a_.determinant() <= 1e-9 * trace * trace * trace) return std::nullopt;
  return a_.inverse() * b_;
}

double PointQuadric::compute_min_eigenvalue() const {
  return Eigen::SelfAdjointEigenSolver<Matrix3d>().computeDirect(a_, Eigen::EigenvaluesOnly).eigenvalues()[0];
}

}  // namespace fanpose
