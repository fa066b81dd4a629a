#include "fanpose/calibration/bundle_adjustment.h"

#include <ranges>

#include "fanpose/base/installation.h"
#include "fanpose/geometry/triangulation.h"

namespace fanpose {
namespace {

BundleProblem build_bundle_problem(std::span<const Camera> cameras,
                                   std::span<const std::vector<Bearing>> points) {
  BundleProblem problem;
  for (const Camera& camera : cameras) problem.cameras.push_back({camera.rotation, camera.centre()});
  std::vector<WeightedRay> rays;
  for (const std::vector<Bearing>& bearings : points) {
    rays.clear();
    for (const Bearing& bearing : bearings) {
      const auto& [camera_from_world, centre] = problem.cameras[bearing.view];
      rays.push_back({{centre, camera_from_world.transpose() * bearing.direction}});
    }
    if (const auto position = triangulate_point(rays)) problem.points.push_back({*position, bearings});
  }
  return problem;
}

}  // namespace

BundleAdjustmentSummary optimize_camera_poses(std::span<const Camera> cameras,
                                              std::span<const std::vector<Bearing>> points,
                                              const BundleAdjustmentOptions& options) {
  // Ceres brings SuiteSparse and glog, which most runs would load for nothing.
  static const auto solve_problem = reinterpret_cast<decltype(&fanpose_solve_bundle_problem)>(
      load_symbol(library_folder() / "libfanpose_ceres.so", "fanpose_solve_bundle_problem"));

  BundleProblem problem = build_bundle_problem(cameras, points);
  BundleAdjustmentSummary summary{{std::from_range, cameras}, problem.points.size()};
  summary.is_optimized = !problem.points.empty() && solve_problem(problem, options);
  if (!summary.is_optimized) return summary;
  for (const size_t view : options.variable_views) {
    summary.cameras[view].rotation = problem.cameras[view].camera_from_world;
    summary.cameras[view].place_at(problem.cameras[view].centre);
  }
  return summary;
}

}  // namespace fanpose
