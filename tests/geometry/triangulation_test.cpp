#include "fanpose/geometry/triangulation.h"

#include "fanpose/geometry/point_quadric.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

using Eigen::Vector3d;

WeightedRay make_ray(const Vector3d& origin, const Vector3d& target) {
  return {{origin, (target - origin).normalized()}};
}

TEST(Triangulation, RobustMethodsIgnoreAnOutlier) {
  const Vector3d point(0.1, 0.2, 1);
  std::vector rays = {make_ray({4, 0, 2}, point), make_ray({0, 4, 1}, point), make_ray({-3, -1, 2}, point)};
  EXPECT_LT((triangulate_point(rays).value() - point).norm(), 1e-9);
  rays.push_back(make_ray({0, -4, 1}, {0.5, 0, 1.5}));
  EXPECT_GT((triangulate_point(rays).value() - point).norm(), 0.1);
  EXPECT_LT((triangulate_point(rays, {.loss = CauchyLoss(0.05)}).value() - point).norm(), 0.01);
  EXPECT_LT((triangulate_point(rays, {.max_inlier_distance = 0.05}).value() - point).norm(), 1e-9);
}

TEST(Triangulation, ReportsWhyItFails) {
  const WeightedRay ray = make_ray({0, 0, 0}, {0, 0, 1});
  EXPECT_EQ(triangulate_point(std::vector{ray}).error(), TriangulationFailure::kTooFewRays);
  EXPECT_EQ(triangulate_point(std::vector{ray, make_ray({1, 0, 0}, {1, 0, 1})}).error(),
            TriangulationFailure::kParallelRays);
  const std::vector diverging = {ray, make_ray({1, 0, 0}, {2, 0, 1})};
  EXPECT_EQ(triangulate_point(diverging).error(), TriangulationFailure::kBehindCamera);
  EXPECT_LT(
      (triangulate_point(diverging, {.requires_positive_depth = false}).value() - Vector3d(0, 0, -1)).norm(),
      1e-9);
}

TEST(CauchyLoss, WeightIsTheScaledDerivativeOfTheCost) {
  const CauchyLoss loss(3);
  for (const double squared_residual : {0.0, 1.0, 9.0, 200.0}) {
    const double derivative =
        (loss.compute_cost(squared_residual + 1e-6) - loss.compute_cost(squared_residual)) / 1e-6;
    EXPECT_NEAR(loss.compute_weight(squared_residual), 9 * derivative, 1e-6);
  }
  EXPECT_EQ(loss.compute_weight(9), 0.5);
  EXPECT_NEAR(CauchyLoss::from_deviation(10).compute_cost(0.01), 0.01 / 200, 1e-8);
}

TEST(PointQuadric, TwoRaysShareTheDistanceBetweenThem) {
  const PointQuadric bundle =
      PointQuadric(make_ray({-5, 0, 0}, {0, 0, 0}).ray) + PointQuadric(make_ray({0, -5, 4}, {0, 0, 4}).ray);
  EXPECT_NEAR(bundle.compute_minimum(), 2 * 2 + 2 * 2, 1e-9);
}

}  // namespace
}  // namespace fanpose::test
