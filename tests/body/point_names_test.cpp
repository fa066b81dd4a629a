#include "fanpose/body/point_names.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(PointNames, HaveOneUsualSpelling) {
  for (const char* name :
       {"r_knee", "RKnee", "right knee", "Right-Knee", "knee_r", "KneeRight", "Anna:R.Knee"})
    EXPECT_EQ(normalize_keypoint_name(name), "r_knee") << name;
  EXPECT_EQ(normalize_keypoint_name("MidHip"), "pelvis");
  EXPECT_EQ(normalize_keypoint_name("left_foot_index"), "l_big_toe");
  EXPECT_EQ(normalize_keypoint_name("Tail base"), "tailbase");
}

TEST(PointNames, MakeJointsByNameThenByStandInsUnlessTheUserSaysOtherwise) {
  const std::vector<std::string> points = {"LKNE", "LKJC", "RWRA", "RWRB", "hip1", "hip2"};
  const auto source = [&](const char* joint, const JointMap& own = {}) {
    const std::vector<JointRegressor> regressors =
        build_joint_regressors(default_skeleton(), points, own)[default_skeleton().find(joint).value()];
    return regressors.empty() ? "" : describe(regressors[0], points);
  };
  EXPECT_EQ(source("l_knee"), "LKJC");
  EXPECT_EQ(source("r_wrist"), "0.5 RWRA + 0.5 RWRB");
  EXPECT_EQ(source("pelvis"), "");
  EXPECT_EQ(source("pelvis", {{"l_hip", {{"hip2", 1}}}, {"r_hip", {{"hip1", 1}}}}), "0.5 hip1 + 0.5 hip2");
  EXPECT_THAT([&] { source("pelvis", {{"l_hip", {{"hip3", 1}}}}); }, throws_input_error("hip3"));
}

}  // namespace
}  // namespace fanpose::test
