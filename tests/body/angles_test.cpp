#include "fanpose/body/angles.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(Angles, OfSomebodySittingWithALegHalfStretched) {
  const Skeleton& skeleton = default_skeleton();
  Pose pose(skeleton.size());
  pose[0] = Vector3d(0, 0, 500);
  pose[1] = Vector3d(0, 0, 1000);
  pose[8] = Vector3d(0, 90, 500);
  pose[9] = Vector3d(400, 90, 500);
  pose[10] = Vector3d(800, 90, 100);
  EXPECT_THAT(hinges_of(skeleton), ElementsAre(3, 6, 8, 9, 11, 12));
  EXPECT_NEAR(bend_degrees(pose, skeleton, 8).value(), 90, 1e-9);
  EXPECT_NEAR(bend_degrees(pose, skeleton, 9).value(), 45, 1e-9);
  EXPECT_FALSE(bend_degrees(pose, skeleton, 3));
}

}  // namespace
}  // namespace fanpose::test
