#include "fanpose/refinement/trajectory_smoother.h"

#include <utility>

#include <Eigen/LU>

#include "fanpose/geometry/point_quadric.h"

namespace fanpose {

TrajectorySmoother::TrajectorySmoother(std::span<const double> timestamps_seconds)
    : stencils_(timestamps_seconds.size(), Vector3d::Zero()), rows_(timestamps_seconds.size()) {
  for (size_t sample = 1; sample + 1 < timestamps_seconds.size(); ++sample) {
    const double before = timestamps_seconds[sample] - timestamps_seconds[sample - 1];
    const double after = timestamps_seconds[sample + 1] - timestamps_seconds[sample];
    stencils_[sample] = Vector3d(1 / before, -1 / before - 1 / after, 1 / after) * 2 / (before + after);
    // A sample beside a gap represents a longer interval.
    stencils_[sample] *= std::sqrt((before + after) / 2 / std::min(before, after));
  }
}

Vector3d TrajectorySmoother::compute_acceleration(std::span<const Vector3d> path, size_t sample) const {
  const Vector3d& stencil = stencils_[sample];
  return stencil[0] * path[sample - 1] + stencil[1] * path[sample] + stencil[2] * path[sample + 1];
}

void TrajectorySmoother::fit_path(std::span<const PointQuadric> data_terms, std::span<const double> stiffness,
                                  std::span<Vector3d> path) {
  constexpr double kDamping = 1e-9;
  const auto count = std::ssize(path);
  // The product of two entries of a sample's stencil, with its stiffness.
  const auto get_stencil_product = [&](ptrdiff_t sample, int first, int second) {
    return sample < 0 || sample >= count
               ? 0
               : stiffness[sample] * stencils_[sample][first] * stencils_[sample][second];
  };
  for (ptrdiff_t sample = 0; sample < count; ++sample) {
    Row& row = rows_[sample];
    const double bending = get_stencil_product(sample - 1, 2, 2) + get_stencil_product(sample, 1, 1) +
                           get_stencil_product(sample + 1, 0, 0);
    const double damping = kDamping * (bending + data_terms[sample].matrix().trace()) + 1e-30;
    Matrix3d pivot = data_terms[sample].matrix() + (bending + damping) * Matrix3d::Identity();
    row.to_next =
        (get_stencil_product(sample, 1, 2) + get_stencil_product(sample + 1, 0, 1)) * Matrix3d::Identity();
    row.to_second = get_stencil_product(sample + 1, 0, 2);
    row.target = data_terms[sample].vector() + damping * path[sample];
    if (sample >= 1) {
      const Row& last = rows_[sample - 1];
      const Matrix3d factor = last.to_next.transpose() * last.inverse_pivot;
      pivot -= factor * last.to_next;
      row.to_next -= factor * last.to_second;
      row.target -= factor * last.target;
    }
    if (sample >= 2) {
      const Row& earlier = rows_[sample - 2];
      pivot -= earlier.to_second * earlier.to_second * earlier.inverse_pivot;
      row.target -= earlier.to_second * (earlier.inverse_pivot * earlier.target);
    }
    // Rounding would otherwise feed an asymmetry that grows from row to row.
    row.inverse_pivot = ((pivot + pivot.transpose()) / 2).inverse();
  }
  for (ptrdiff_t sample = count - 1; sample >= 0; --sample) {
    Row& row = rows_[sample];
    if (sample + 1 < count) row.target -= row.to_next * path[sample + 1];
    if (sample + 2 < count) row.target -= row.to_second * path[sample + 2];
    path[sample] = row.inverse_pivot * row.target;
  }
}

// Takahashi's recursion, which needs the inverse only within the band.
std::vector<Matrix3d> TrajectorySmoother::compute_covariances() const {
  std::vector<Matrix3d> covariances(rows_.size());
  Matrix3d next = Matrix3d::Zero();
  Matrix3d second = Matrix3d::Zero();
  Matrix3d next_with_second = Matrix3d::Zero();
  for (size_t sample = rows_.size(); sample-- > 0;) {
    const Row& row = rows_[sample];
    const Matrix3d to_next = row.inverse_pivot * row.to_next;
    const Matrix3d to_second = row.inverse_pivot * row.to_second;
    const Matrix3d with_next = -to_next * next - to_second * next_with_second.transpose();
    const Matrix3d with_second = -to_next * next_with_second - to_second * second;
    const Matrix3d covariance =
        row.inverse_pivot - to_next * with_next.transpose() - to_second * with_second.transpose();
    covariances[sample] = (covariance + covariance.transpose()) / 2;
    second = std::exchange(next, covariances[sample]);
    next_with_second = with_next;
  }
  return covariances;
}

}  // namespace fanpose
