#include "fanpose/geometry/triangulation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "fanpose/geometry/point_quadric.h"

namespace fanpose {
namespace {

using TriangulationResult = std::expected<Vector3d, TriangulationFailure>;

TriangulationResult solve_least_squares(std::span<const WeightedRay> rays,
                                        const TriangulationOptions& options, auto compute_loss_weight) {
  PointQuadric quadric;
  for (const auto& [ray, weight] : rays) quadric += PointQuadric(ray, weight * compute_loss_weight(ray));
  const std::optional<Vector3d> point = quadric.compute_minimizer();
  if (!point) return std::unexpected(TriangulationFailure::kParallelRays);
  const auto is_behind = [&](const WeightedRay& entry) { return entry.ray.compute_depth(*point) <= 0; };
  if (options.requires_positive_depth && std::ranges::any_of(rays, is_behind))
    return std::unexpected(TriangulationFailure::kBehindCamera);
  return *point;
}

TriangulationResult triangulate_irls(std::span<const WeightedRay> rays, const TriangulationOptions& options) {
  TriangulationResult point = solve_least_squares(rays, options, [](const Ray&) { return 1.0; });
  for (int step = 0; point && options.loss && step < options.reweighting_count; ++step) {
    point = solve_least_squares(rays, options, [&](const Ray& ray) {
      return options.loss->compute_weight(ray.compute_squared_distance(*point));
    });
  }
  return point;
}

/// Returns the inliers of the pair with the lowest truncated squared error, or all rays if no pair can be
/// triangulated.
std::vector<WeightedRay> select_inliers(std::span<const WeightedRay> rays, double max_distance) {
  std::vector<WeightedRay> best_inliers(rays.begin(), rays.end());
  double best_cost = INFINITY;
  for (size_t second = 1; second < rays.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      const TriangulationResult point = triangulate_irls(std::array{rays[first], rays[second]}, {});
      if (!point) continue;
      std::vector<WeightedRay> inliers;
      double cost = 0;
      for (size_t index = 0; index < rays.size(); ++index) {
        const double distance = rays[index].ray.compute_distance(*point);
        cost += std::pow(std::min(distance, max_distance), 2);
        if (distance < max_distance || index == first || index == second) inliers.push_back(rays[index]);
      }
      if (cost < best_cost) {
        best_cost = cost;
        best_inliers = std::move(inliers);
      }
    }
  }
  return best_inliers;
}

}  // namespace

std::expected<Vector3d, TriangulationFailure> triangulate_point(std::span<const WeightedRay> rays,
                                                                const TriangulationOptions& options) {
  if (rays.size() < 2) return std::unexpected(TriangulationFailure::kTooFewRays);
  if (options.max_inlier_distance)
    return triangulate_irls(select_inliers(rays, *options.max_inlier_distance), options);
  return triangulate_irls(rays, options);
}

}  // namespace fanpose
