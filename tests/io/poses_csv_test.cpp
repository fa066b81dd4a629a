#include "fanpose/io/results/poses_csv.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

const std::vector<std::string> kJoints = {"l_hip", "r_hip"};
const Pose kPose = {Vector3d(1.5, -2, 1003.25), std::nullopt};

/// Returns the pose of a table that must hold one person in frame 3.
Pose read_csv(const std::string& text) {
  const std::vector<PointSequence> people =
      read_poses_csv(ScratchFolder().write("truth.csv", text), kJoints, 60);
  EXPECT_EQ(people.size(), 1);
  EXPECT_THAT(people.at(0).timestamps_seconds, ElementsAre(0.05));
  return people.at(0).samples.at(0);
}

TEST(PosesCsv, ReadsWhatItWrites) {
  const std::string text = poses_csv_header(kJoints) + poses_csv_row(3, 0, kPose);
  EXPECT_EQ(text,
            "frame,person,l_hip_x,l_hip_y,l_hip_z,r_hip_x,r_hip_y,r_hip_z\n3,0,1.50,-2.00,1003.25,,,\n");
  EXPECT_EQ(read_csv(text), kPose);
}

TEST(PosesCsv, ReadsFilesAsSpreadsheetsSaveThem) {
  EXPECT_EQ(
      read_csv(
          "\xEF\xBB\xBFTrial 1;;\r\n\r\nFrame;Left Hip X;LHip_Y;hip.l.z;\r\n;;;;\r\n3;1,5;-2;1003,25;\r\n"),
      kPose);
  EXPECT_EQ(read_csv("\"\",\"l_hip_z\",\"l_hip_y\",\"l_hip_x\",\"frame\",\"r_hip_x\",r_hip_y,r_hip_z\n\"1\","
                     "1003.25, -2 ,\"1,5\",3.0,NA,NaN,\n"),
            kPose);
  EXPECT_EQ(read_csv("frame\tl_hip_x\tl_hip_y\tl_hip_z\r3\t1.5\t-2\t1.00325E3"), kPose);
}

TEST(PosesCsv, TellsThousandsFromDecimalsByTheRestOfTheFile) {
  const std::string header = "frame;l_hip_x;l_hip_y;l_hip_z\n";
  for (const char* rows :
       {"3;1.5;\u22122;1,003.25", "3;1,5;-2;1.003,25", ";mm;[mm];MM\n3;1,500;-2,0;1\u00A0003,250"}) {
    EXPECT_EQ(read_csv(header + rows), kPose) << rows;
  }
  EXPECT_EQ(read_csv(header + "3;1,003;0.5;0")[0], Vector3d(1003, 0.5, 0));
  EXPECT_THAT([&] { read_csv(header + "3;1,003;5;0"); },
              throws_input_error("line 2", "'1,003'", "thousands"));
  EXPECT_THAT([&] { read_csv(header + ";m;m;m\n3;1;5;0"); }, throws_input_error("line 2", "unit 'm'"));
}

TEST(PosesCsv, NamesTheLineAndTheCause) {
  const auto reading = [](const std::string& rows) {
    return [rows] { read_csv("frame,l_hip_x,l_hip_y,l_hip_z\n" + rows); };
  };
  EXPECT_THAT(reading("1,2,3,4\n2,2,three,4"), throws_input_error("line 3", "l_hip_y", "three"));
  EXPECT_THAT(reading("1,2,5,3,5,4,5"), throws_input_error("line 2", "7 cells"));
  EXPECT_THAT(reading("1,2,3,4\n1,2,3,4"), throws_input_error("line 3", "second row"));
  EXPECT_THAT(reading("1.5,2,3,4"), throws_input_error("whole number"));
  EXPECT_THAT([] { read_csv("1,2,3"); }, throws_input_error("no header"));
  EXPECT_THAT([] { read_csv("frame,l_hip_x,l_hip_y"); }, throws_input_error("l_hip_z"));
}

}  // namespace
}  // namespace fanpose::test
