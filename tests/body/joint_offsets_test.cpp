#include "fanpose/body/joint_offsets.h"

#include "fanpose/body/trunk.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(JointOffsets, LearnAnOffsetThatRotatesWithTheBody) {
  const Scene scene;
  const Skeleton& skeleton = default_skeleton();
  const int hip = skeleton.find("l_hip").value();
  const auto add_offset = [&](Pose pose) {
    pose[hip].value() += trunk_axes(pose, skeleton).value() * Vector3d(30, -20, -50);
    return pose;
  };
  std::vector<Pose> detected(60);
  for (int frame = 0; frame < 60; ++frame) detected[frame] = scene.walker.pose(0.05 * frame);
  std::vector<Pose> truths(detected.size());
  std::ranges::transform(detected, truths.begin(), add_offset);

  const Pose unseen = scene.walker.pose(5.3);
  const Pose corrected = JointOffsets::fit(detected, truths, skeleton).applied_to(unseen, skeleton);
  EXPECT_LT((corrected[hip].value() - add_offset(unseen)[hip].value()).norm(), 3);
  EXPECT_LT((corrected[0].value() - unseen[0].value()).norm(), 1e-6);
}

TEST(Skeleton, RerootingReversesOnlyThePathToTheFirstJoint) {
  const Skeleton skeleton{{{"a"}, {"b", 0}, {"c", 1}, {"d", 0}, {"e", 2}}};
  const JointTree tree = skeleton.reroot(2);
  EXPECT_THAT(tree.order, ElementsAre(2, 1, 0, 3, 4));
  EXPECT_THAT(tree.parents, ElementsAre(1, 2, -1, 0, 2));
}

}  // namespace
}  // namespace fanpose::test
