#include <matio.h>

#include "cli/program.h"
#include "fanpose/io/humaneva/joints.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/mocap/marker_files.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

/// A subject's folder as the release lays it out. The markers have Plug-in Gait's segments round a walker's
/// joints.
class HumanEva : public ::testing::Test {
 protected:
  static constexpr double kShoulderWidthMm = 400;

  static PointSequence markers_of(const std::vector<Pose>& poses) {
    PointSequence take{{}, 120};
    for (const Pose& pose : poses) {
      take.names.clear();
      take.timestamps_seconds.push_back(static_cast<double>(take.samples.size()) / 120);
      Pose& sample = take.samples.emplace_back();
      const auto joint = [&](const std::string& name) {
        return pose[default_skeleton().find(name).value()].value();
      };
      const auto add = [&](const std::string& label, const Vector3d& point) {
        take.names.push_back("S1:" + label);
        sample.emplace_back(point);
      };
      const auto segment = [&](const std::string& name, const Vector3d& origin, const Vector3d& top) {
        const Vector3d z = (top - origin).normalized();
        const Vector3d x = (joint("l_hip") - joint("r_hip")).cross(z).normalized();
        add(name + "O", origin);
        add(name + "P", top);
        add(name + "A", origin + 100 * x);
        add(name + "L", origin + 100 * z.cross(x));
      };
      add("CLAV", joint("thorax"));
      add("LSHO", joint("thorax") + Vector3d(kShoulderWidthMm, 0, 0));
      add("RSHO", joint("thorax"));
      segment("PEL", joint("pelvis"), joint("thorax"));
      segment("TRX", joint("thorax"), joint("head_top"));
      segment("HED", joint("thorax"), joint("head_top"));
      for (const auto& [side, prefix] : {std::pair<std::string, std::string>{"L", "l_"}, {"R", "r_"}}) {
        segment(side + "FE", joint(prefix + "knee"), joint(prefix + "hip"));
        segment(side + "TI", joint(prefix + "ankle"), joint(prefix + "knee"));
        segment(side + "CL", joint(prefix + "shoulder"), joint("thorax"));
        segment(side + "HU", joint(prefix + "elbow"), joint(prefix + "shoulder"));
        segment(side + "RA", joint(prefix + "wrist"), joint(prefix + "elbow"));
      }
    }
    return take;
  }

  static void write_mat(const fs::path& file, const PointSequence& take) {
    const auto text = [](std::string letters) {
      std::array<size_t, 2> size = {1, letters.size()};
      return Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT8, 2, size.data(), letters.data(), 0);
    };
    const auto cells = [&](const std::vector<std::string>& texts) {
      std::array<size_t, 2> size = {1, texts.size()};
      matvar_t* array = Mat_VarCreate(nullptr, MAT_C_CELL, MAT_T_CELL, 2, size.data(), nullptr, 0);
      for (int cell = 0; cell < std::ssize(texts); ++cell) Mat_VarSetCell(array, cell, text(texts[cell]));
      return array;
    };
    const auto named = [&](const char* variable, const char* name, const char* field, matvar_t* value) {
      std::array<size_t, 2> size = {1, 1};
      std::array<const char*, 2> fields = {"name", field};
      matvar_t* entry = Mat_VarCreateStruct(variable, 2, size.data(), fields.data(), 2);
      Mat_VarSetStructFieldByName(entry, "name", 0, cells({name}));
      Mat_VarSetStructFieldByName(entry, field, 0, value);
      return entry;
    };
    std::vector<double> values;
    for (size_t column = 0; column < 3 * take.names.size(); ++column) {
      for (const Pose& sample : take.samples)
        values.push_back(sample[column % sample.size()].value_or(
            Vector3d::Zero())[static_cast<int>(column / sample.size())]);
    }
    std::array<size_t, 3> size = {take.samples.size(), take.names.size(), 3};
    mat_t* mat = Mat_CreateVer(file.c_str(), nullptr, MAT_FT_MAT5);
    for (matvar_t* variable :
         {Mat_VarCreate("Markers", MAT_C_DOUBLE, MAT_T_DOUBLE, 3, size.data(), values.data(), 0),
          named("ParameterGroup", "POINT", "Parameter",
                named(nullptr, "LABELS", "data", cells(take.names)))}) {
      Mat_VarWrite(mat, variable, MAT_COMPRESSION_NONE);
      Mat_VarFree(variable);
    }
    Mat_Close(mat);
  }

  void write_sync(const std::vector<std::string>& cameras, const std::vector<std::string>& texts) {
    for (size_t index = 0; index < cameras.size(); ++index)
      folder_.write(fmt::format("S1/Sync_Data/Walking_1_({}).ofs", cameras[index]),
                    texts[std::min(index, texts.size() - 1)]);
  }

  void SetUp() override {
    folder_.write("S1/Image_Data/Walking_1_(C1).avi", "");
    folder_.write("S1/Image_Data/Jog_2_(C1).avi", "");
    folder_.write("S1/Mocap_Data/S1.mp",
                  "$Bodymass = 60\r\n$LShoulderOffset = 0\r\n$RShoulderOffset = 40\r\n");
    folder_.write("S1/Mocap_Data/Static.c3d", format_c3d(markers_of({scene_.walker.pose(0)})));
  }

  Scene scene_{1, 3};
  ScratchFolder folder_;
  fs::path subject_ = folder_ / "S1";
  std::vector<std::string> all_cameras_ = {"C1", "C2", "C3", "BW1", "BW2", "BW3", "BW4"};
};

TEST_F(HumanEva, TheTimelineStartsWhenEveryCameraAndTheMotionCaptureHave) {
  // Sample 21 is image 10 of C1, 15 of C2 and 4 of the rest, whose first image is then sample 15.
  write_sync(all_cameras_, {"10\n21\n2", "20 31 2", "4 21 2"});
  HumanEvaTake take = HumanEvaTake::open(subject_, "walking 1");
  EXPECT_THAT((std::array{take.first_indices["C1"], take.first_indices["C2"], take.first_indices["BW4"]}),
              ElementsAre(6, 11, 0));
  EXPECT_EQ(take.mocap_sample(3), 19);
  EXPECT_EQ(take.partitions["validate"], (FrameRange{6, 590}));
  EXPECT_EQ(take.partitions["train"], (FrameRange{591, 1203}));

  write_sync(all_cameras_, {"82 1 2", "81 1 2"});
  take = HumanEvaTake::open(subject_, "Walking_1");
  EXPECT_THAT((std::array{take.first_indices["C1"], take.first_indices["C2"]}), ElementsAre(81, 80));
  EXPECT_EQ(take.mocap_sample(1), 1);
  EXPECT_THAT([&] { HumanEvaTake::open(subject_, ""); }, throws_input_error("--take", "Jog_2, Walking_1"));

  write_sync({"C4"}, {"1 1 2"});
  EXPECT_EQ(HumanEvaTake::open(subject_, "Walking_1").partitions["test"].first, 1);
}

TEST_F(HumanEva, JointsFollowTheSegmentsFromC3dAndMatAlike) {
  write_sync(all_cameras_, {"1 1.5 2"});
  const Pose pose = scene_.walker.pose(0.3);
  Pose moved = pose;
  for (std::optional<Vector3d>& point : moved) *point += Vector3d(0, 0, 20);
  PointSequence markers = markers_of({pose, moved, pose, pose});
  markers.samples[3][0].reset();
  folder_.write("S1/Mocap_Data/Walking_1.c3d", format_c3d(markers));
  write_mat(folder_ / "copy.mat", markers);

  for (const std::optional<fs::path>& file :
       {std::optional<fs::path>(), std::optional(folder_ / "copy.mat")}) {
    const HumanEvaJoints joints(HumanEvaTake::open(subject_, "Walking_1"), file);
    const auto off = [&](const std::string& name, bool lower = false) {
      const HumanEvaJoints::Ends ends = joints.at(1).at(name);
      return ((lower ? ends.lower : ends.upper) - pose[default_skeleton().find(name).value()].value() -
              Vector3d(0, 0, 10))
          .norm();
    };
    for (const char* name : {"l_hip", "r_knee", "r_ankle", "l_shoulder", "l_elbow", "l_wrist"})
      EXPECT_LT(off(name) + off(name, true), 0.01) << name;
    EXPECT_NEAR(off("pelvis"), 50, 0.01);
    EXPECT_NEAR(off("r_elbow"), 20, 0.1);
    EXPECT_NEAR(off("thorax"), 50 + (kShoulderWidthMm / 2 - 7) / 2, 3);
    EXPECT_NEAR((joints.at(1).at("head_top").upper - joints.at(1).at("thorax").lower).norm(), 316.103, 0.01);
    EXPECT_THAT(joints.at(2), IsEmpty());
    EXPECT_THAT(joints.at(3), IsEmpty());
  }
}

TEST_F(HumanEva, DetectAndEvaluateATakeOfVideosAndImageFolders) {
  SKIP_WITHOUT_NETWORKS();
  // The data set's frame 6 is index 5, 7 and 6 of the three cameras, and the walker strides on in each.
  write_sync(all_cameras_, {"1 1 2", "3 1 2", "2 1 2", "1 1 2"});
  scene_.write(folder_ / "shots",
               std::vector{std::vector<Shape>(), scene_.walker.shapes(1), scene_.walker.shapes(1.3)});
  for (const auto& [camera, first] : {std::pair<std::string, int>{"C1", 5}, {"C2", 7}, {"C3", 6}}) {
    folder_.write("S1/Calibration_Data/" + camera + ".cal", contents(folder_ / "shots" / (camera + ".cal")));
    const std::string footage = fmt::format("S1/Image_Data/Walking_1_({})", camera);
    for (int index = 0; index <= first + 1; ++index) {
      write_image(
          folder_ / footage / fmt::format("frame{}.png", index + 1),
          read_image(folder_ / "shots" / camera / fmt::format("{}.jpg", std::max(0, index - first + 1))));
    }
    if (camera != "C2") continue;
    ASSERT_EQ(run({"ffmpeg", "-r", "60", "-i", folder_ / footage / "frame%d.png", "-c:v", "mpeg4", "-vtag",
                   "XVID", "-q:v", "2", folder_ / (footage + ".avi")})
                  .status,
              0);
    fs::remove_all(folder_ / footage);
  }
  std::vector<Pose> poses(13, scene_.walker.pose(0));
  poses[10] = scene_.walker.pose(1);
  PointSequence markers = markers_of(poses);
  markers.samples[12][0].reset();
  folder_.write("S1/Mocap_Data/Walking_1.c3d", format_c3d(markers));

  output_of({"detect", subject_, "--take", "Walking_1", "--partition", "validate", "-o", folder_ / "out"});
  EXPECT_THAT(contents(folder_ / "out/poses.csv"), AllOf(HasSubstr("\n6,0,"), HasSubstr("\n7,0,")));
  const Outcome outcome = fanpose({"evaluate", folder_ / "out", "--json", "--protocol", "limbs"});
  EXPECT_THAT(outcome.err, HasSubstr("1 frames are skipped"));
  EXPECT_LT(Json::parse(outcome.out)["capped_mm"], 30);
  output_of({"visualize", folder_ / "out"});
}

}  // namespace
}  // namespace fanpose::test
