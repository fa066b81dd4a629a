#include "fanpose/body/layout_fit.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(LayoutFit, LearnsThatAWalkersKneeHangsOneThighBelowTheHip) {
  const Skeleton& skeleton = default_skeleton();
  const Scene scene;
  std::vector<std::vector<Pose>> clips(1);
  for (int frame = 0; frame < 50; ++frame) clips[0].push_back(scene.walker.pose(frame / 30.0));
  const PairwiseJointPrior layout = fit_layout(clips, skeleton);
  const PairLayout& thigh = layout.pairs[PairwiseJointPrior::pair_index(skeleton.find("l_hip").value(),
                                                                        skeleton.find("l_knee").value())];
  EXPECT_LT(thigh.cost({0.02, -0.21}), 0.7);
  EXPECT_GT(thigh.cost({0.02, 0.21}), 4);
  EXPECT_GT(thigh.cost({0.02, -0.6}), 4);
  EXPECT_EQ(thigh.cost({0.1, -0.2}), thigh.cost({-0.1, -0.2}));
}

}  // namespace
}  // namespace fanpose::test
