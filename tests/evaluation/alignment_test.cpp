#include "fanpose/evaluation/alignment.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(Alignment, RecoversATimeOffsetAndARigidTransform) {
  const Scene scene;
  const Eigen::Isometry3d world_from_reference =
      Eigen::Translation3d(100, -200, 50) * Eigen::AngleAxisd(0.4, Vector3d(1, 2, 3).normalized());
  // A varying speed makes the gait aperiodic.
  const auto get_pose = [&](double seconds) {
    return scene.walker.pose(0.5 * seconds + 0.1 * seconds * seconds);
  };
  PointSequence results{default_skeleton().names(), 30};
  PointSequence reference{default_skeleton().names(), 100};
  for (int frame = 0; frame < 90; ++frame) results.append_frame(frame, get_pose(frame / 30.0 + 0.437));
  for (int frame = 0; frame < 400; ++frame) {
    Pose pose = get_pose(frame / 100.0);
    for (std::optional<Vector3d>& point : pose) point = world_from_reference.inverse() * *point;
    reference.append_frame(frame, pose);
  }

  const Alignment alignment = align(results, reference, {std::nullopt, AlignmentFreedom::Space::kRigid});
  EXPECT_NEAR(alignment.offset_seconds, 0.437, 0.002);
  EXPECT_TRUE(alignment.world_from_reference.isApprox(world_from_reference, 0.01));
  EXPECT_LT(alignment.error_mm, 1);
  EXPECT_GT(align(results, reference, {}).error_mm, 100);
}

}  // namespace
}  // namespace fanpose::test
