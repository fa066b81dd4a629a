#pragma once

#include <algorithm>
#include <optional>

#include "fanpose/geometry/ray.h"

namespace fanpose {

/// A weighted sum of squared distances from a point x to rays, planes and points, as the form x'Ax - 2b'x +
/// c. Its minimizer triangulates the rays. For two rays, its minimum is their squared epipolar error in world
/// units.
class PointQuadric {
 public:
  PointQuadric() = default;
  explicit PointQuadric(const Ray& ray, double weight = 1)
      : PointQuadric(weight * (Matrix3d::Identity() - ray.direction * ray.direction.transpose()),
                     ray.origin) {}

  static PointQuadric from_point(const Vector3d& point, double weight) {
    return {weight * Matrix3d::Identity(), point};
  }

  /// `normal` must have unit length.
  static PointQuadric from_plane(const Vector3d& point, const Vector3d& normal, double weight) {
    return {weight * normal * normal.transpose(), point};
  }

  [[nodiscard]] const Matrix3d& matrix() const { return a_; }
  [[nodiscard]] const Vector3d& vector() const { return b_; }

  PointQuadric& operator+=(const PointQuadric& other) {
    a_ += other.a_;
    b_ += other.b_;
    c_ += other.c_;
    return *this;
  }
  friend PointQuadric operator+(PointQuadric left, const PointQuadric& right) { return left += right; }

  /// Returns nullopt if A is singular, as it is for parallel rays.
  [[nodiscard]] std::optional<Vector3d> compute_minimizer() const;

  /// Returns the smallest eigenvalue of A: 0 for parallel rays, 1 for two orthogonal rays of weight 1.
  [[nodiscard]] double compute_min_eigenvalue() const;

  /// A must not be singular.
  [[nodiscard]] double compute_minimum() const {
    // An inline LDL' factorization, because the epipolar terms call this thousands of times per frame.
    const double first = 1 / a_(0, 0);
    const double xy = a_(1, 0) * first;
    const double xz = a_(2, 0) * first;
    const double second = 1 / (a_(1, 1) - xy * a_(1, 0));
    const double yz = a_(2, 1) - xy * a_(2, 0);
    const double y = b_.y() - xy * b_.x();
    const double z = b_.z() - xz * b_.x() - yz * second * y;
    return std::max(0.0, c_ - b_.x() * b_.x() * first - y * y * second -
                             z * z / (a_(2, 2) - xz * a_(2, 0) - yz * yz * second));
  }

 private:
  /// The form (x - point)' matrix (x - point).
  PointQuadric(const Matrix3d& matrix, const Vector3d& point)
      : a_(matrix), b_(matrix * point), c_(point.dot(b_)) {}

  Matrix3d a_ = Matrix3d::Zero();
  Vector3d b_ = Vector3d::Zero();
  double c_ = 0;
};

}  // namespace fanpose
