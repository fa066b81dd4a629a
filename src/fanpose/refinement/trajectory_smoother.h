#pragma once

#include <span>
#include <vector>

#include "fanpose/geometry/point_quadric.h"
#include "fanpose/geometry/ray.h"
#include "fanpose/geometry/types.h"

namespace fanpose {

/// Fits a point's path to one quadric per sample, with a penalty on acceleration. The samples may be unevenly
/// spaced.
class TrajectorySmoother {
 public:
  /// `timestamps_seconds` must increase.
  explicit TrajectorySmoother(std::span<const double> timestamps_seconds);

  /// Per second squared, at an interior sample.
  [[nodiscard]] Vector3d compute_acceleration(std::span<const Vector3d> path, size_t sample) const;

  /// Minimizes the sum over the samples of `data_terms` plus `stiffness` times the squared acceleration, in
  /// linear time. `path` is the initial value, which is kept in unconstrained directions.
  void fit_path(std::span<const PointQuadric> data_terms, std::span<const double> stiffness,
                std::span<Vector3d> path);

  /// Returns each sample's covariance in the last fit_path(), if its terms are precisions: the diagonal
  /// blocks of the system's inverse.
  [[nodiscard]] std::vector<Matrix3d> compute_covariances() const;

 private:
  /// A row of the block LDL' factors of a matrix with five diagonals.
  struct Row {
    Matrix3d inverse_pivot;
    Matrix3d to_next;
    double to_second = 0;
    Vector3d target;
  };

  std::vector<Vector3d>
      stencils_;  ///< the weights of the previous, current and next position in each acceleration
  std::vector<Row> rows_;
};

}  // namespace fanpose
