#include <memory>

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/rotation.h>
#include <ceres/solver.h>

#include "fanpose/calibration/bundle_problem.h"

namespace fanpose {
namespace {

/// The chord between the observed and the predicted direction, in deviations. The camera's rotation is an
/// angle-axis increment to its initial one.
struct BearingResidual {
  Matrix3d initial_camera_from_world;
  Bearing bearing;

  template <typename Scalar>
  bool operator()(const Scalar* rotation, const Scalar* centre, const Scalar* point, Scalar* residual) const {
    using Vector = Eigen::Matrix<Scalar, 3, 1>;
    const Vector initial = initial_camera_from_world * (Vector::Map(point) - Vector::Map(centre));
    Vector predicted;
    ceres::AngleAxisRotatePoint(rotation, initial.data(), predicted.data());
    Vector::Map(residual) = (predicted / predicted.norm() - bearing.direction) / bearing.deviation_radians;
    return true;
  }
};

/// Eliminates the points first, and uses one thread so that the result is reproducible.
ceres::Solver::Options make_solver_options(const BundleAdjustmentOptions& options) {
  ceres::Solver::Options solver_options;
  solver_options.linear_solver_type = ceres::DENSE_SCHUR;
  solver_options.num_threads = 1;
  solver_options.max_num_iterations = options.max_iterations;
  solver_options.function_tolerance = options.cost_tolerance;
  solver_options.logging_type = ceres::SILENT;
  return solver_options;
}

}  // namespace

bool fanpose_solve_bundle_problem(BundleProblem& problem, const BundleAdjustmentOptions& options) {
  ceres::LossFunctionWrapper loss(nullptr, ceres::TAKE_OWNERSHIP);
  ceres::Problem least_squares({.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP});
  std::vector<Vector3d> rotations(problem.cameras.size(), Vector3d::Zero());
  for (size_t view = 0; view < rotations.size(); ++view) {
    for (double* block : {rotations[view].data(), problem.cameras[view].centre.data()}) {
      least_squares.AddParameterBlock(block, 3);
      least_squares.SetParameterBlockConstant(block);
    }
  }
  for (const size_t view : options.variable_views) {
    least_squares.SetParameterBlockVariable(rotations[view].data());
    if (options.optimizes_positions)
      least_squares.SetParameterBlockVariable(problem.cameras[view].centre.data());
  }
  for (BundleProblem::Point& point : problem.points) {
    for (const Bearing& bearing : point.bearings) {
      BundleProblem::CameraPose& camera = problem.cameras[bearing.view];
      least_squares.AddResidualBlock(new ceres::AutoDiffCostFunction<BearingResidual, 3, 3, 3, 3>(
                                         new BearingResidual{camera.camera_from_world, bearing}),
                                     &loss, rotations[bearing.view].data(), camera.centre.data(),
                                     point.position.data());
    }
  }

  for (const double scale : options.loss_scales) {
    loss.Reset(new ceres::CauchyLoss(scale), ceres::TAKE_OWNERSHIP);
    ceres::Solver::Summary summary;
    ceres::Solve(make_solver_options(options), &least_squares, &summary);
    if (!summary.IsSolutionUsable()) return false;
  }

  for (size_t view = 0; view < rotations.size(); ++view) {
    Matrix3d increment;
    ceres::AngleAxisToRotationMatrix(rotations[view].data(), increment.data());
    problem.cameras[view].camera_from_world.applyOnTheLeft(increment);
  }
  return true;
}

}  // namespace fanpose
