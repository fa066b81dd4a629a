#include "support/random_scene.h"

namespace fanpose::test {
namespace {

class RandomScenes : public ::testing::TestWithParam<int> {};

TEST_P(RandomScenes, AreNoWorseThanPlainTriangulationAndRarelyWrongWithConfidence) {
  const SceneScore score = score_scene(RandomScene(GetParam()), ScratchFolder().path());
  ASSERT_EQ(score.alarm, "");
  EXPECT_LT(score.mean_error_mm, score.plain_error_mm + 1);
  EXPECT_EQ(score.false_pose_count + score.extra_identity_count, 0);
  EXPECT_LT(20 * score.confident_wrong_count, score.confident_count);
  EXPECT_GT(2 * score.accurate_confident_count, score.accurate_count);
}

INSTANTIATE_TEST_SUITE_P(OneOfEachFamily, RandomScenes, ::testing::Range(1, 7));

}  // namespace
}  // namespace fanpose::test
