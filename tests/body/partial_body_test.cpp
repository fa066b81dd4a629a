#include "fanpose/body/body_hypothesis.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(PartialBody, IsNearTheWholeBodyWithoutItsUpperOrLowerHalf) {
  const Skeleton& skeleton = default_skeleton();
  const Pose pose = Scene().walker.pose(0.3);
  const BodyHypothesis whole = fit_body_hypothesis(pose, skeleton).value();
  for (const auto& [first, end] : {std::pair(1, 8), std::pair(8, 14)}) {
    Pose half(pose.size());
    std::copy(pose.begin() + first, pose.begin() + end, half.begin() + first);
    ASSERT_FALSE(fit_body_hypothesis(half, skeleton));
    const BodyHypothesis body = fit_partial_body(half, skeleton).value();
    EXPECT_LT((body.centre - whole.centre).norm(), 0.1 * whole.stature) << first;
    EXPECT_GT(body.up.dot(whole.up), 0.9) << first;
  }
  EXPECT_FALSE(fit_partial_body(Pose(pose.size()), skeleton));
}

}  // namespace
}  // namespace fanpose::test
