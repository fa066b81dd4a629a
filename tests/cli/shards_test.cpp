#include <fmt/format.h>

#include "cli/program.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/models/model_folder.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/scene/rig.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

class Shards : public ::testing::Test {
 protected:
  fs::path write_walk(const std::string& name, int frames) {
    write_keypoint_recording(folder_ / name, scene_.cameras,
                             project_keypoints(scene_, make_walk_generator(scene_), frames, 2));
    return folder_ / name;
  }

  void expect_same_results(const fs::path& first, const fs::path& second) {
    for (const char* file : {"poses.csv", "frames.jsonl"})
      EXPECT_EQ(contents(folder_ / first / file), contents(folder_ / second / file)) << second;
  }

  Scene scene_;
  ScratchFolder folder_;
};

TEST_F(Shards, OfOneRecordingMergeToTheSameBytes) {
  const fs::path walk = write_walk("walk", 230);
  output_of({"detect", walk, "-o", folder_ / "single", "--refine-rig"});
  // Seven shards are more than the chunks.
  for (const int count : {3, 7}) {
    const fs::path out = folder_ / std::to_string(count);
    for (int number = 0; number < count; ++number)
      output_of({"detect", walk, "-o", out, "--refine-rig", "--shard", fmt::format("{}/{}", number, count)});
    EXPECT_FALSE(fs::exists(out / "poses.csv"));
    EXPECT_THAT(output_of({"merge", out, "-o", out}), HasSubstr("230 with a person"));
    expect_same_results("single", out);
    EXPECT_EQ(contents(out / "refined_calibration.toml"),
              contents(folder_ / "single/refined_calibration.toml"));
  }
}

TEST_F(Shards, ThatAreMissingOrOfAnotherRunAreNamed) {
  const fs::path walk = write_walk("walk", 120);
  output_of({"detect", walk, "-o", folder_ / "a", "--shard", "1/4"});
  output_of({"detect", walk, "-o", folder_ / "b", "--shard", "3/4"});
  const std::vector<std::string> call = {"merge", folder_ / "a",  folder_ / "b", folder_ / "never made",
                                         "-o",    folder_ / "out"};
  const Outcome missing = fanpose(call);
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, HasSubstr("2/4, 4/4 (or 0/4);"));
  output_of({"detect", walk, "-o", folder_ / "b", "--shard", "2/4", "--no-refine"});
  EXPECT_THAT(fanpose(call).err, AllOf(HasSubstr("2-of-4"), HasSubstr("other inputs, settings")));
  EXPECT_FALSE(fs::exists(folder_ / "out"));
  for (const char* wrong : {"5/4", "1", "1/0", "a/b", "-1/4", "1.5/4"})
    EXPECT_EQ(fanpose({"detect", walk, "-o", folder_ / "c", "--shard", wrong}).status, 2) << wrong;
}

TEST_F(Shards, StoreTheirCamerasInMillimetresAndMergeInTheUnitOfAShardThatFoundSomeone) {
  // Only the last of six chunks has a person, so the first shard cannot infer that the calibration is in
  // centimetres.
  DetectionsByView detections = project_keypoints(scene_, make_walk_generator(scene_), 300, 2);
  for (auto& view : detections) {
    for (int frame = 0; frame < 250; ++frame) view[frame].clear();
  }
  for (size_t view = 0; view < detections.size(); ++view)
    folder_.write("walk/" + scene_.cameras[view].name + ".csv", deeplabcut_text(detections[view]));
  folder_.write("walk/calibration.toml", format_toml_rig(scale_cameras(scene_.cameras, 0.1)));

  output_of({"detect", folder_ / "walk", "-o", folder_ / "single"});
  for (const char* shard : {"1/2", "2/2"})
    output_of({"detect", folder_ / "walk", "-o", folder_ / "out", "--shard", shard});
  EXPECT_LT((read_run(folder_ / "out/.shards/2-of-2/run.yaml").cameras[0].translation -
             scene_.cameras[0].translation)
                .norm(),
            1e-3);
  output_of({"merge", folder_ / "out", "-o", folder_ / "out"});
  expect_same_results("single", "out");
}

TEST_F(Shards, OfVersion010WithCamerasInTheCalibrationsUnitStillMerge) {
  const fs::path walk = write_walk("walk", 60);
  const fs::path calibration =
      folder_.write("metres.toml", format_toml_rig(scale_cameras(scene_.cameras, 0.001)));
  output_of({"detect", walk, "-o", folder_ / "single", "--calibration", calibration});
  output_of({"detect", walk, "-o", folder_ / "out", "--calibration", calibration, "--shard", "1/1"});
  const fs::path shard = folder_ / "out/.shards/1-of-1";
  RunRecord run = read_run(shard / "run.yaml");
  run.cameras = scale_cameras(run.cameras, 0.001);
  write_bytes(shard / "run.yaml", format_run(run));
  const std::string record = contents(shard / "shard.yaml");
  ASSERT_THAT(record, HasSubstr("has_known_unit: true"));
  write_bytes(shard / "shard.yaml", replace_all(record, "has_known_unit: true", ""));

  output_of({"merge", folder_ / "out", "-o", folder_ / "out"});
  EXPECT_EQ(contents(folder_ / "out/poses.csv"), contents(folder_ / "single/poses.csv"));
}

TEST_F(Shards, WithLearnedOffsetsReportTheReprojectionErrorsOfAFreshRun) {
  folder_.write(
      "offsets.yaml",
      format_offsets({std::vector(15, JointOffsets::Weights(JointOffsets::Weights::Constant(0.02)))},
                     default_skeleton()));
  const fs::path config = folder_.write("config.yaml", "model: {offsets: offsets.yaml}");
  const fs::path first = write_walk("lab/a", 30);
  const fs::path second = write_walk("lab/b", 40);
  const auto extract_reprojection = [](const std::string& summary) {
    return std::string(split_lines(summary.substr(summary.find("Reprojection"))).at(0));
  };

  const std::string fresh =
      extract_reprojection(output_of({"detect", first, second, "-o", folder_ / "fresh", "--config", config}));
  EXPECT_EQ(fresh, extract_reprojection(output_of({"detect", first, second, "-o", folder_ / "plain"})));
  EXPECT_NE(contents(folder_ / "fresh/a/poses.csv"), contents(folder_ / "plain/a/poses.csv"));
  folder_.write("fresh/.unfinished-batch", "");
  EXPECT_EQ(fresh, extract_reprojection(
                       output_of({"detect", first, second, "-o", folder_ / "fresh", "--config", config})));
  output_of({"detect", first, second, "-o", folder_ / "sharded", "--config", config, "--shard", "1/1"});
  EXPECT_EQ(fresh,
            extract_reprojection(output_of({"merge", folder_ / "sharded", "-o", folder_ / "sharded"})));
}

TEST_F(Shards, OfABatchTakeWholeRecordings) {
  const std::vector<std::string> call = {"detect", write_walk("lab/a", 30), write_walk("lab/b", 40),
                                         write_walk("lab/day 2/a", 50), "-o"};
  const auto detect = [&](std::vector<std::string> rest) {
    rest.insert(rest.begin(), call.begin(), call.end());
    output_of(rest);
  };
  detect({folder_ / "single"});
  detect({folder_ / "first", "--shard", "1/2"});
  EXPECT_FALSE(fs::exists(folder_ / "first/b"));
  detect({folder_ / "second", "--shard", "2/2"});
  EXPECT_THAT(output_of({"merge", folder_ / "first", folder_ / "second", "-o", folder_ / "first"}),
              HasSubstr("120 of 3 recordings"));
  for (const char* name : {"a", "b", "day 2/a"})
    expect_same_results(fs::path("single") / name, fs::path("first") / name);
}

}  // namespace
}  // namespace fanpose::test
