#include <fmt/ranges.h>

#include "cli/program.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/images/image_source.h"
#include "fanpose/io/recording/find_calibration.h"

namespace fanpose::test {
namespace {

class Commands : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_NETWORKS(); }

  ScratchFolder folder_;
  std::string sample_ = source_path("data/sample");
  fs::path out_ = folder_ / "résultats 1";
};

TEST_F(Commands, DetectEvaluateAndVisualizeTheSample) {
  EXPECT_THAT(output_of({"detect", sample_, "-o", out_, "--save-mrf"}),
              AllOf(HasSubstr("12 of 12"), HasSubstr("C4"), HasSubstr(out_)));
  const std::vector<Json> people = people_in(out_);
  ASSERT_EQ(people.size(), 12);
  for (size_t frame = 0; frame < people.size(); ++frame)
    expect_toulbar2_agrees(out_ / fmt::format("mrf/{}_0.uai", frame), people[frame]);

  const Json scores = Json::parse(output_of({"evaluate", out_, "--json"}));
  EXPECT_LT(scores["mpjpe_mm"], 20);
  EXPECT_LT(scores["joints"]["l_knee"]["error_2d_px"], 5);
  EXPECT_EQ(scores["coverage"], 1);
  EXPECT_THAT(output_of({"evaluate", out_}), AllOf(HasSubstr("head_top"), HasSubstr("coverage")));

  output_of({"visualize", out_, "--truth", sample_ + "/truth.csv"});
  EXPECT_EQ(open_video(out_ / "overlays.mp4")->get_frames().size(), 12);
  const cv::Mat plain = read_image(out_ / "overlays/000003.png");
  for (const char* extra : {"--candidates", "--heatmap=l_wrist", "--epipolar=l_wrist"}) {
    output_of({"visualize", out_, "--truth", sample_ + "/truth.csv", "--frames", "3", extra});
    const cv::Rect view(0, 0, plain.cols / 2, plain.rows / 3);
    EXPECT_GT(cv::norm(plain(view), read_image(out_ / "overlays/000003.png")(view), cv::NORM_L1), 1000)
        << extra;
  }
  EXPECT_THAT(fanpose({"visualize", out_, "--heatmap", "l_rist"}).err, HasSubstr("'l_wrist'"));
}

TEST_F(Commands, ResultsAreTheSameBytesForAnyThreadCount) {
  const fs::path config = folder_.write("short.yaml", "chunks: {frames: 2}");
  for (const char* threads : {"1", "3"})
    output_of({"detect", sample_, "-o", out_ / threads, "--frames", "0:5", "--config", config, "--threads",
               threads});
  for (const char* file : {"poses.csv", "frames.jsonl"})
    EXPECT_EQ(contents(out_ / "1" / file), contents(out_ / "3" / file));
}

TEST_F(Commands, ABatchOfGreyAndTwoViewRecordingsIsPooled) {
  output_of(
      {"synth", "-o", folder_ / "lab/a/grey", "--seed", "2", "--frames", "2", "--views", "3", "--grey"});
  output_of({"synth", "-o", folder_ / "lab/b/pair", "--seed", "3", "--frames", "1", "--views", "2"});
  output_of({"detect", folder_ / "lab/a/grey", folder_ / "lab/b/pair", "-o", out_, "--method", "robust"});
  EXPECT_TRUE(people_in(out_ / "b/pair").at(0).at("energy").is_null());
  const Json scores = Json::parse(output_of({"evaluate", out_, "--json", "--protocol", "limbs"}));
  EXPECT_EQ(scores["frames"], 3);
  EXPECT_LT(scores["capped_mm"], 45);
}

TEST_F(Commands, ACalibrationInAnyUnitGivesMillimetres) {
  for (const double millimetres_per_unit : {1.0, 1000.0, 25.4}) {
    std::string toml;
    for (const Camera& camera : read_calibration(sample_).cameras) {
      toml += fmt::format("[{}]\nmatrix = [{}]\ndistortions = [{}]\nrotation = [{}]\ntranslation = [{}]\n",
                          camera.name, fmt::join(Matrix3d(camera.intrinsics.transpose()).reshaped(), ", "),
                          fmt::join(camera.lens.coefficients, ", "),
                          fmt::join(Matrix3d(camera.rotation.transpose()).reshaped(), ", "),
                          fmt::join(Vector3d(camera.translation / millimetres_per_unit), ", "));
    }
    const Outcome outcome = fanpose(
        {"detect", sample_, "-o", out_, "--frames", "0", "--calibration", folder_.write("rig.toml", toml)});
    if (millimetres_per_unit == 25.4) {
      EXPECT_THAT(outcome.err, HasSubstr("--units"));
    } else {
      EXPECT_LT(Json::parse(output_of({"evaluate", out_, "--json"}))["mpjpe_mm"], 25);
    }
  }
}

TEST_F(Commands, BadInputLeavesEarlierResultsUntouched) {
  fs::copy(sample_, folder_ / "recording", fs::copy_options::recursive);
  const std::vector<std::string> call = {"detect", folder_ / "recording", "-o", out_, "--frames", "0:1"};
  output_of(call);
  const std::string before = contents(out_ / "poses.csv") + contents(out_ / "run.yaml");
  const auto expect_refusal = [&](const std::vector<std::string>& extra, const std::string& words) {
    std::vector<std::string> arguments = call;
    arguments.insert(arguments.end(), extra.begin(), extra.end());
    const Outcome outcome = fanpose(arguments);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(contents(out_ / "poses.csv") + contents(out_ / "run.yaml"), before);
  };
  expect_refusal({"--method", "linear"}, "--force");
  expect_refusal({"--nonsense"}, "--nonsense");
  expect_refusal({"--force", "--cameras", "C1"}, "two views");
  expect_refusal({"--force", "--config", folder_.write("typo.yaml", "graph: {bone_wieght: 1}")},
                 "graph.bone_weight");
  fs::remove(folder_ / "recording/C3.cal");
  expect_refusal({"--force"}, "C3: has no calibration");
}

TEST_F(Commands, ADamagedImageCostsOnlyItsView) {
  fs::copy(sample_, folder_ / "recording", fs::copy_options::recursive);
  folder_.write("recording/C1/im0000.jpg", contents(sample_ + "/C1/im0000.jpg").substr(0, 9000));
  write_image(folder_ / "recording/C2/im0001.jpg", cv::Mat::zeros(9, 9, CV_8U));
  EXPECT_THAT(fanpose({"detect", folder_ / "recording", "-o", out_, "--frames", "0:1"}).err,
              AllOf(HasSubstr("im0000.jpg: is damaged"), HasSubstr("9x9")));
  const std::vector<Json> people = people_in(out_);
  EXPECT_TRUE(people.at(0)["views"]["C1"]["pelvis"].is_null());
  EXPECT_FALSE(people.at(1)["views"]["C1"]["pelvis"].is_null());
}

TEST_F(Commands, SwappedFootageStopsDetect) {
  fs::copy(sample_, folder_ / "recording", fs::copy_options::recursive);
  for (const auto& [from, to] : {std::pair{"C1", "spare"}, {"C2", "C1"}, {"spare", "C2"}})
    fs::rename(folder_ / "recording" / from, folder_ / "recording" / to);
  EXPECT_THAT(fanpose({"detect", folder_ / "recording", "-o", out_, "--frames", "0:1"}).err,
              HasSubstr("C1 and C2 are swapped"));
  EXPECT_THAT(list_folder(out_), IsEmpty());
}

TEST_F(Commands, NoneWritesOverSomebodysFiles) {
  const fs::path notes = folder_.write("mine/poses.csv", "mine");
  EXPECT_EQ(fanpose({"detect", sample_, "-o", folder_ / "mine"}).status, 2);
  EXPECT_EQ(fanpose({"synth", "-o", folder_ / "mine"}).status, 2);
  EXPECT_EQ(fanpose({"fit-layout", sample_, "-o", notes}).status, 2);
  EXPECT_EQ(contents(notes), "mine");
}

TEST_F(Commands, SynthMakesTheSampleAgain) {
  output_of({"synth", "-o", out_, "--frames", "12", "--fps", "10"});
  EXPECT_EQ(contents(out_ / "truth.csv"), contents(sample_ + "/truth.csv"));
  EXPECT_GT(cv::PSNR(read_image(out_ / "C2/im0005.jpg"), read_image(sample_ + "/C2/im0005.jpg")), 40);
}

}  // namespace
}  // namespace fanpose::test
