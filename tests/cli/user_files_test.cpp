#include <fmt/format.h>

#include "cli/program.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/scene/rig.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

class UserFiles : public ::testing::Test {
 protected:
  fs::path write_walk(const fs::path& name, int frame_count = 30) {
    write_keypoint_recording(directory_ / name, scene_.cameras,
                             project_keypoints(scene_, make_walk_generator(scene_), frame_count, 1));
    return directory_ / name;
  }

  static void expect_refusal(const std::vector<std::string>& arguments, const std::string& text) {
    const Outcome outcome = fanpose(arguments);
    EXPECT_EQ(outcome.status, 2) << text;
    EXPECT_THAT(outcome.err, HasSubstr(text));
  }

  Scene scene_;
  ScratchFolder directory_;
  fs::path output_ = directory_ / "out";
};

TEST_F(UserFiles, DetectKeepsTheCalibrationThatItReadsFromItsOutput) {
  const fs::path walk = write_walk("walk");
  const fs::path calibration = output_ / "refined_calibration.toml";
  output_of({"detect", walk, "-o", output_, "--refine-rig"});
  const std::string expected = contents(calibration);
  expect_refusal({"detect", walk, "-o", output_, "--calibration", calibration, "--force", "--refine-rig"},
                 "is an input");
  output_of({"detect", walk, "-o", output_, "--calibration", calibration, "--force"});
  EXPECT_EQ(contents(calibration), expected);
}

TEST_F(UserFiles, VisualizeKeepsOtherOverlaysAndEditedOnes) {
  output_of({"detect", write_walk("walk"), "-o", output_});
  output_of({"visualize", output_, "--frames", "3:4"});
  output_of({"visualize", output_, "--frames", "5:5"});
  EXPECT_TRUE(fs::exists(output_ / "overlays/000003.png"));
  write_bytes(output_ / "overlays/000004.png", "edited");
  expect_refusal({"visualize", output_, "--frames", "4:6"}, "000004.png");
  EXPECT_FALSE(fs::exists(output_ / "overlays/000006.png"));
  output_of({"visualize", output_, "--frames", "4:4", "-o", directory_ / "pictures"});
  EXPECT_TRUE(fs::exists(directory_ / "pictures/overlays/000004.png"));

  output_of({"detect", directory_ / "walk", "-o", output_});
  EXPECT_FALSE(fs::exists(output_ / "overlays/000003.png"));
  EXPECT_EQ(contents(output_ / "overlays/000004.png"), "edited");
}

TEST_F(UserFiles, SolveReplacesOnlyItsOwnUneditedFiles) {
  const fs::path model = directory_.write("model.uai", "MARKOV 1 2 1 1 0 2 0.4 0.6");
  const fs::path bounds = directory_.write("bounds.csv", "own");
  expect_refusal({"solve", model, "--bounds", bounds}, "--force");
  EXPECT_EQ(contents(bounds), "own");
  output_of({"solve", model, "--bounds", bounds, "--force"});
  EXPECT_THAT(contents(bounds), HasSubstr("lower_bound"));
  output_of({"solve", model, "--bounds", bounds});
  write_bytes(bounds, contents(bounds) + "a note\n");
  expect_refusal({"solve", model, "--bounds", bounds}, "--force");
}

TEST_F(UserFiles, ABatchHoldsNoRecordingTwiceAndOneMethod) {
  const std::array recordings = {write_walk("lab/S1/a"), write_walk("lab/S1/b"), write_walk("lab/S2/c")};
  output_of({"detect", recordings[0], recordings[1], "-o", output_});
  std::vector<std::string> all = {"detect", recordings[0], recordings[1], recordings[2], "-o", output_};
  expect_refusal(all, "already holds results of");
  all.emplace_back("--force");
  output_of(all);
  EXPECT_FALSE(fs::exists(output_ / "a"));
  EXPECT_THAT(contents(output_ / "batch.yaml"),
              AllOf(HasSubstr("results: S1/a"), ::testing::Not(HasSubstr("results: a"))));

  output_of({"detect", recordings[0], "-o", output_ / "again"});
  expect_refusal({"evaluate", output_}, "twice");
  output_of({"detect", write_walk("lab/d"), "-o", output_ / "again", "--method", "linear", "--force"});
  expect_refusal({"evaluate", output_}, "mixes methods");
}

TEST_F(UserFiles, AChunkUnderAnotherChunksNameIsRefused) {
  output_of({"detect", write_walk("walk", 110), "-o", output_});
  fs::copy_file(output_ / "chunks/000000.msgpack", output_ / "chunks/000001.msgpack",
                fs::copy_options::overwrite_existing);
  expect_refusal({"export", output_, "-o", directory_ / "walk.c3d", "--fps", "30"}, "another chunk's name");
}

TEST_F(UserFiles, LinkLoopsAreSkipped) {
  const fs::path walk = write_walk("walk");
  fs::create_symlink("loop", walk / "loop");
  fs::create_directory_symlink(".", walk / "itself");
  EXPECT_THAT(output_of({"detect", walk, "-o", output_}), HasSubstr("30 with a person"));
}

TEST_F(UserFiles, TwoCalibrationsMustAgreeWhateverTheirUnits) {
  const fs::path walk = write_walk("walk");
  std::vector<Camera> cameras = scale_cameras(scene_.cameras, 0.001);
  cameras[1] = rotate_camera(cameras[1], Vector3d::UnitY(), 1);
  write_bytes(walk / "rig.toml", format_toml_rig(cameras));
  expect_refusal({"detect", walk, "-o", output_}, "2 calibrations");
  write_bytes(walk / "rig.toml", format_toml_rig(scale_cameras(scene_.cameras, 0.001)));
  output_of({"detect", walk, "-o", output_});
}

TEST_F(UserFiles, NumbersOutsideTheirRangeAreRefused) {
  const fs::path walk = write_walk("walk");
  for (const auto& [option, value] :
       {std::pair("--fps", "nan"), {"--units", "1e300"}, {"--region", "x=5:1"}, {"--height", "18m"}})
    expect_refusal({"detect", walk, "-o", output_, option, value}, value);
  output_of({"detect", walk, "-o", output_});
  for (const char* command : {"evaluate", "visualize"})
    expect_refusal({command, output_, "--fps", "nan"}, "--fps");
  expect_refusal({"export", output_, "-o", directory_ / "a.trc", "--fps", "nan"}, "--fps");
  expect_refusal({"synth", "-o", directory_ / "synth", "--fps", "nan"}, "--fps");
}

TEST_F(UserFiles, AHeightChecksTheScale) {
  const fs::path walk = write_walk("walk");
  const double height_mm = estimate_stature(scene_.walker.pose(0), default_skeleton()).value();
  expect_refusal({"detect", walk, "-o", output_, "--height", fmt::format("{:.0f}mm", height_mm / 1.25)},
                 "1.25 times");
  EXPECT_THAT(
      output_of({"detect", walk, "-o", output_, "--height", fmt::format("{:.0f} cm", height_mm / 10)}),
      AllOf(HasSubstr(fmt::format("Height        {:.1f}", std::floor(height_mm / 100) / 10)),
            HasSubstr("Frame rate")));
  EXPECT_NEAR(read_run(output_ / "run.yaml").estimated_fps.value(), 30, 15);
}

TEST_F(UserFiles, AFullStandardOutputIsAFailure) {
  EXPECT_EQ(run({"sh", "-c", "\"$0\" inspect \"$1\" >/dev/full", FANPOSE_PROGRAM, write_walk("walk")}).status,
            1);
}

TEST(Gltf, HidesALatePersonUntilTheirOwnFirstFrame) {
  std::vector<PointSequence> people(2, {default_skeleton().names(), 10});
  for (int frame = 20; frame < 50; ++frame)
    people[frame < 40 ? 0 : 1].append_frame(frame, Scene().walker.pose(0));
  const std::string bytes = format_glb(people, default_skeleton());
  const Json json = Json::parse(bytes.substr(20, bytes.find(std::string("BIN") + '\0') - 24));
  const Json& last_channel_times =
      json.at("accessors").at(json.at("animations")[0].at("samplers").back().at("input").get<size_t>());
  EXPECT_EQ(last_channel_times.at("count"), 11);
  EXPECT_NEAR(last_channel_times.at("max")[0].get<double>(), 2.9, 1e-6);
}

TEST_F(UserFiles, ExportMarksInferredJointsAndCanOmitDoubtfulOnes) {
  const int ankle = default_skeleton().find("l_ankle").value();
  DetectionsByView detections = project_keypoints(scene_, make_walk_generator(scene_), 60, 1);
  for (auto& view : detections) {
    for (int frame = 20; frame < 40; ++frame) view[frame][0][ankle] = {};
  }
  write_keypoint_recording(directory_ / "walk", scene_.cameras, detections);
  output_of({"detect", directory_ / "walk", "-o", output_, "--fps", "30"});

  EXPECT_THAT(output_of({"export", output_, "-o", directory_ / "all.c3d"}), HasSubstr("20 of 900 points"));
  const std::string bytes = contents(directory_ / "all.c3d");
  const auto read_residual = [&](size_t frame) {
    float residual = 0;
    std::memcpy(&residual, &bytes.at(512 * (bytes[16] - 1) + 16 * (15 * frame + ankle) + 12),
                sizeof residual);
    return residual;
  };
  EXPECT_GT(read_residual(10), 0);
  EXPECT_EQ(read_residual(30), 0);

  output_of({"export", output_, "-o", directory_ / "sure.c3d", "--min-confidence", "0.9"});
  const PointSequence sure = read_c3d(directory_ / "sure.c3d");
  EXPECT_TRUE(sure.samples[10][ankle]);
  EXPECT_FALSE(sure.samples[30][ankle]);
}

}  // namespace
}  // namespace fanpose::test
