#include "fanpose/refinement/trajectory_smoother.h"

#include <Eigen/Cholesky>

#include "fanpose/base/random.h"
#include "fanpose/geometry/point_quadric.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(TrajectorySmoother, AgreesWithADenseSolve) {
  constexpr int kSampleCount = 40;
  Random random(3);
  const auto point = [&] {
    return Vector3d(random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1));
  };
  std::vector<double> seconds;
  std::vector<double> stiffness;
  std::vector<PointQuadric> data_terms;
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(3 * kSampleCount, 3 * kSampleCount);
  Eigen::VectorXd target(3 * kSampleCount);
  for (int sample = 0; sample < kSampleCount; ++sample) {
    seconds.push_back(sample + random.uniform(0, 0.7));
    stiffness.push_back(random.uniform(0.1, 3));
    data_terms.push_back(sample % 5 == 2 ? PointQuadric() : PointQuadric(Ray{point(), point().normalized()}));
    matrix.block<3, 3>(3 * sample, 3 * sample) = data_terms.back().matrix();
    target.segment<3>(3 * sample) = data_terms.back().vector();
  }
  TrajectorySmoother trajectory(seconds);
  for (int sample = 1; sample + 1 < kSampleCount; ++sample) {
    Eigen::MatrixXd rows(3, 3 * kSampleCount);
    for (int column = 0; column < 3 * kSampleCount; ++column) {
      std::vector<Vector3d> unit(kSampleCount, Vector3d::Zero());
      unit[column / 3][column % 3] = 1;
      rows.col(column) = trajectory.compute_acceleration(unit, sample);
    }
    matrix += stiffness[sample] * rows.transpose() * rows;
  }
  const Eigen::VectorXd expected = matrix.ldlt().solve(target);
  std::vector<Vector3d> path(kSampleCount, Vector3d::Zero());
  trajectory.fit_path(data_terms, stiffness, path);
  for (int sample = 0; sample < kSampleCount; ++sample)
    EXPECT_LT((path[sample] - expected.segment<3>(3 * sample)).norm(), 1e-5) << sample;

  const Eigen::MatrixXd inverse =
      matrix.ldlt().solve(Eigen::MatrixXd::Identity(matrix.rows(), matrix.cols()));
  const std::vector<Matrix3d> covariances = trajectory.compute_covariances();
  for (int sample = 0; sample < kSampleCount; ++sample)
    EXPECT_TRUE(covariances[sample].isApprox(inverse.block<3, 3>(3 * sample, 3 * sample), 1e-5)) << sample;
}

}  // namespace
}  // namespace fanpose::test
