#include "fanpose/association/pose_matching.h"

#include "fanpose/association/residuals.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

TEST(PoseMatching, FindsEachPersonInAllViewsAndRejectsAnOutlier) {
  for (const uint64_t seed : {1, 2, 3}) {
    const Scene scene(seed, 5);
    const std::vector<Pose> people = {scene.walker.pose(0), scene.walker.pose(2), scene.walker.pose(4)};
    PosesByView poses(scene.cameras.size());
    for (const Pose& person : people) {
      const DetectionsByView detections =
          project_keypoints(scene, [&](int) { return std::vector<Pose>{person}; }, 1, 2);
      for (size_t view = 0; view < poses.size(); ++view)
        poses[view].push_back(
            PoseRays::from_pose(detections[view].at(0)[0], scene.cameras[view], default_skeleton()).value());
    }
    poses[4].pop_back();

    for (size_t person = 0; person < people.size(); ++person) {
      const CrossViewMatch match = match_across_views(poses, 1, person);
      for (size_t view = 0; view < poses.size(); ++view)
        EXPECT_EQ(match[view], person < poses[view].size() ? &poses[view][person] : nullptr)
            << seed << " " << view;
      EXPECT_LT(mean_error_mm(triangulate_pose_linear(match, 15), people[person]), 15);
    }
  }
}

TEST(Residuals, AreInStaturesAndInfiniteBehindTheCamera) {
  const Ray ray{{0, 0, 0}, {0, 0, 1}};
  EXPECT_DOUBLE_EQ(compute_ray_residual(ray, {170, 0, 4000}, 1700), 0.1);
  EXPECT_EQ(compute_ray_residual(ray, {0, 0, -4000}, 1700), INFINITY);
  EXPECT_DOUBLE_EQ(compute_body_agreement(ray, 1700 * std::exp(0.2), {170, 0, 4000}, 1700, {0.1, 0.2}),
                   std::exp(-1));
}

}  // namespace
}  // namespace fanpose::test
