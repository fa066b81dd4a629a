#include "cli/program.h"
#include "fanpose/body/trunk.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/results/poses_csv.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

double capped_mm(const fs::path& results) {
  return Json::parse(output_of({"evaluate", results, "--json"}))["capped_mm"];
}

void write_truth(const fs::path& folder, std::span<const std::string> joints, std::span<const Pose> poses) {
  std::string text = poses_csv_header(joints);
  for (int frame = 0; frame < std::ssize(poses); ++frame) text += poses_csv_row(frame, 0, poses[frame]);
  write_bytes(folder / "truth.csv", text);
}

class Train : public ::testing::Test {
 protected:
  /// The lab's joints lie 40 mm in front of the detector's, and it has no head.
  fs::path record(uint64_t seed, double scale = 1) {
    const Scene scene(seed, 3);
    fs::path recording = folder_ / std::to_string(seed);
    write_keypoint_recording(recording, scene.cameras,
                             project_keypoints(scene, make_walk_generator(scene), 100, 1));
    std::vector<Pose> poses;
    for (int frame = 0; frame < 100; ++frame) {
      Pose& pose = poses.emplace_back(make_walk_generator(scene)(frame)[0]);
      const Vector3d forward = trunk_axes(pose, default_skeleton()).value().col(0);
      for (std::optional<Vector3d>& point : pose) point = scale * (*point + 40 * forward);
      pose.back().reset();
    }
    write_truth(recording, Walker::joint_names(), poses);
    return recording;
  }

  ScratchFolder folder_;
  fs::path model_ = folder_ / "mon modèle";
};

TEST_F(Train, LearnsTheLabsJointsAndCanBeMoved) {
  EXPECT_THAT(output_of({"train", record(1), "-o", model_}), HasSubstr("Held out      8 poses"));
  fs::rename(model_, folder_ / "moved");
  output_of({"detect", record(2), "-o", folder_ / "trained", "--model", folder_ / "moved"});
  output_of({"detect", record(2), "-o", folder_ / "plain"});
  EXPECT_GT(capped_mm(folder_ / "plain"), 35);
  EXPECT_LT(capped_mm(folder_ / "trained"), 8);
  const auto head_in = [&](const char* results) {
    return read_poses_csv(folder_ / results / "poses.csv", Walker::joint_names())
        .at(0)
        .samples.at(50)
        .back()
        .value();
  };
  EXPECT_LT((head_in("plain") - head_in("trained")).norm(), 1);
}

TEST_F(Train, NamesWhatIsWrongWithATruthOrAModel) {
  const auto expect_refusal = [](const std::vector<std::string>& call, const std::string& words) {
    const Outcome outcome = fanpose(call);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  };
  for (const double scale : {1e-3, 30.0})
    expect_refusal({"train", record(1, scale), "-o", model_}, "does not project");
  expect_refusal({"train", record(1), "-o", model_, "--frames", "0:3"}, "needs 8 frames");
  expect_refusal({"train", record(1), "-o", model_, "--appearance", "forest"}, "learns from images");
  EXPECT_FALSE(fs::exists(model_));
  expect_refusal({"detect", record(1), "-o", folder_ / "out", "--model", record(1)}, "holds no model");

  output_of({"train", record(1), "-o", model_});
  expect_refusal({"train", record(1), "-o", model_}, "--force");
  expect_refusal({"detect", source_path("data/sample"), "-o", folder_ / "out", "--model", model_},
                 "was trained for keypoints");
  const std::vector<std::string> call = {"detect", record(1), "-o", folder_ / "out", "--model", model_};
  write_bytes(model_ / "offsets.yaml", "pelvis: [0, 0, 0, 0, 0, 0, 0, 0]");
  expect_refusal(call, "has no joint 'thorax'");
  write_bytes(model_ / "model.yaml", "format: 2");
  expect_refusal(call, "newer fanpose");
}

TEST(TinyForest, LearnsAnArmWithItsOwnSkeletonAndTheSameBytesOnAnyThreadCount) {
  const ScratchFolder folder;
  const Scene scene(1, 3);
  const std::vector<std::string> joints = {"foot", "shoulder_axis", "elbow_axis", "wrist_axis", "tool"};
  Random random(3);
  for (const auto& [name, frames] : {std::pair{"train", 30}, {"test", 4}}) {
    std::vector<Pose> poses;
    std::vector<std::vector<Shape>> figures;
    for (int frame = 0; frame < frames; ++frame) {
      Pose& pose =
          poses.emplace_back(Pose{Vector3d{random.uniform(-500, 500), random.uniform(-500, 500), 150}});
      figures.emplace_back();
      for (int link = 0; link < 4; ++link) {
        const Vector3d start = pose.back().value();
        const Vector3d step =
            330 * Vector3d{random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5), 1}.normalized();
        pose.emplace_back(start + step);
        for (int bead = 0; bead <= 4; ++bead)
          figures.back().push_back(
              Shape::ellipsoid(start + step * bead / 4, (90 - 12 * link) * Matrix3d::Identity(),
                               Colour(0.9 * (link % 2), 0.3 * link, link == 0 ? 0.9 : 0.05)));
      }
    }
    scene.write(folder / name, figures);
    write_truth(folder / name, joints, poses);
  }
  write_image(folder / "empty/0.jpg", cv::Mat(480, 640, CV_8UC3, cv::Scalar::all(90)));
  for (const char* threads : {"1", "3"})
    output_of({"train", folder / "train", "-o", folder / threads, "--appearance", "forest", "--trees", "3",
               "--threads", threads, "--background", folder / "empty"});
  for (const char* file : {"forest.bin", "settings.yaml"})
    EXPECT_TRUE(contents(folder / "1" / file) == contents(folder / "3" / file)) << file;
  output_of({"detect", folder / "test", "-o", folder / "out", "--model", folder / "1", "--stills"});
  EXPECT_THAT(contents(folder / "out/poses.csv"), HasSubstr("elbow_axis_x"));
  EXPECT_LT(capped_mm(folder / "out"), 50);
}

TEST(SampleForest, FindsTheWalkerOfAnotherSceneAndNobodyInAnEmptyRoom) {
  const ScratchFolder folder;
  const std::string model = source_path("models/sample-forest");
  EXPECT_THAT(output_of({"detect", source_path("data/sample"), "-o", folder / "out", "--model", model}),
              HasSubstr("12 of 12"));
  EXPECT_LT(capped_mm(folder / "out"), 35);
  output_of({"visualize", folder / "out", "--frames", "2", "--heatmap", "l_knee"});
  Scene(2).write(folder / "empty", std::vector<std::vector<Shape>>(1));
  EXPECT_THAT(output_of({"detect", folder / "empty", "-o", folder / "none", "--model", model}),
              HasSubstr("0 with a person"));
}

}  // namespace
}  // namespace fanpose::test
