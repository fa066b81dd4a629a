#include "fanpose/io/mocap/motion_files.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

MATCHER_P3(IsPoint, x, y, z, "") { return (arg - Vector3d(x, y, z)).norm() < 1e-9; }

TEST(Bvh, TurnsAboutTheAxesInTheOrderListed) {
  ScratchFolder folder;
  const std::string text =
      "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
      "Yrotation\n"
      "JOINT Knee\n{\nOFFSET 0 2 0\nCHANNELS 1 Zrotation\nEnd Site\n{\nOFFSET 1 0 0\n}\n}\n}\n"
      "MOTION\nFrames: 1\nFrame Time: .01\n10 20 30 90 90 0 90\n";
  const PointSequence clip = read_bvh(folder.write("a.bvh", text));
  EXPECT_EQ(clip.names[1], "Knee");
  EXPECT_EQ(clip.rate_hz, 100);
  EXPECT_THAT(clip.samples, ElementsAre(ElementsAre(::testing::Optional(IsPoint(10, 20, 30)),
                                                    ::testing::Optional(IsPoint(10, 20, 32)),
                                                    ::testing::Optional(IsPoint(10, 20, 33)))));
  EXPECT_THAT([&] { read_bvh(folder.write("b.bvh", text + "1 2")); },
              throws_input_error("line 20", "ends too early"));
}

TEST(Amc, TurnsEachBoneInItsOwnAxes) {
  ScratchFolder folder;
  const fs::path skeleton = folder.write(
      "a.asf",
      ":units\n angle deg\n:root\n order TX TY TZ RX RY RZ\n axis XYZ\n:bonedata\n begin\n name femur\n "
      "direction 1 0 0\n length 2\n"
      " axis 0 0 90 XYZ\n dof rx\n limits (-90 90)\n end\n:hierarchy\n begin\n root femur\n end\n");
  const PointSequence clip = read_amc(
      folder.write("a.amc",
                   "#!a\n:DEGREES\n1\nroot 1 2 3 0 0 0\nfemur 90\n2\nroot 0 0 0 90 0 90\nfemur 90\n"),
      skeleton);
  EXPECT_THAT(
      clip.samples,
      ElementsAre(
          ElementsAre(::testing::Optional(IsPoint(1, 2, 3)), ::testing::Optional(IsPoint(1, 2, 1))),
          ElementsAre(::testing::Optional(IsPoint(0, 0, 0)), ::testing::Optional(IsPoint(-2, 0, 0)))));
  EXPECT_THAT([&] { read_amc(folder.write("b.amc", "1\ntibia 3\n"), skeleton); },
              throws_input_error("line 2", "tibia"));
}

}  // namespace
}  // namespace fanpose::test
