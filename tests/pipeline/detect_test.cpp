#include "fanpose/pipeline/detect.h"

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/output_directory.h"
#include "fanpose/pipeline/units.h"
#include "support/files.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

class Detect : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_NETWORKS(); }

  std::vector<PointSequence> detect_poses(const std::vector<std::vector<Shape>>& figures,
                                          const TextMap& overrides = {}) {
    scene_.write(folder_ / "recording", figures);
    run_with_threads(get_available_thread_count(), [&] {
      summary_ = detect({.recordings = {folder_ / "recording"},
                         .output = folder_ / "out",
                         .settings = Settings::load({}, overrides),
                         .force = true,
                         .on_warning = [&](const std::string& warning) { warnings_.push_back(warning); }})
                     .finished;
    });
    return read_poses_csv(folder_ / "out/poses.csv", Walker::joint_names());
  }

  void roll(size_t view, double degrees) {
    scene_.cameras[view] = rotate_camera(scene_.cameras[view], Vector3d::UnitZ(), degrees);
  }

  void expect_finds_the_walker(double max_error_mm) {
    EXPECT_LT(
        mean_error_mm(detect_poses({scene_.walker.shapes(1)}).at(0).samples.at(0), scene_.walker.pose(1)),
        max_error_mm);
  }

  Scene scene_{1, 3};
  ScratchFolder folder_;
  DetectionSummary summary_;
  std::vector<std::string> warnings_;
};

TEST_F(Detect, FindsAPersonInRolledAndUpsideDownViews) {
  roll(0, 178);
  roll(1, 69);
  roll(2, -132);
  expect_finds_the_walker(30);
}

TEST_F(Detect, FindsASmallPersonUpsideDown) {
  for (size_t view = 0; view < 3; ++view) {
    roll(view, 178);
    scene_.cameras[view].lens = {};
    scene_.cameras[view].intrinsics.topLeftCorner<2, 2>() *= 0.35;
  }
  expect_finds_the_walker(45);
}

TEST_F(Detect, TheGaitSkeletonHasFeet) {
  detect_poses({scene_.walker.shapes(1)}, {{"model.skeleton", source_path("configs/skeletons/gait19.yaml")}});
  const Pose pose =
      read_poses_csv(folder_ / "out/poses.csv", std::vector<std::string>{"l_ankle", "l_heel", "l_big_toe"})
          .at(0)
          .samples.at(0);
  EXPECT_LT((pose[1].value() - pose[0].value()).norm(), 100);
  EXPECT_NEAR((pose[2].value() - pose[1].value()).norm(), 200, 70);
}

TEST_F(Detect, AnEmptyRoomGivesEmptyFrames) {
  EXPECT_THAT(detect_poses({{}, {}, {}, {}}), IsEmpty());
  EXPECT_EQ(summary_.frames, 4);
}

TEST_F(Detect, FindsSomebodyWhoIsOnlyInAFrameThatWasNotSampled) {
  const std::vector<PointSequence> poses =
      detect_poses({{}, scene_.walker.shapes(1), {}, {}}, {{"search.survey_frames", "1"}});
  EXPECT_THAT(list_frames(poses), ElementsAre(1));
}

TEST_F(Detect, FollowsJumpsBetweenUnrelatedStills) {
  const std::vector<double> seconds = {0, 0.4, 2.5};
  const std::vector<PointSequence> poses =
      detect_poses({scene_.walker.shapes(0), scene_.walker.shapes(0.4), scene_.walker.shapes(2.5)},
                   {{"search.survey_frames", "1"}});
  for (int frame = 0; frame < 3; ++frame)
    EXPECT_LT(mean_error_mm(find_poses(poses, frame).at(0), scene_.walker.pose(seconds[frame])), 30) << frame;
}

TEST_F(Detect, KeepsTheSubjectAcrossChunksAndDoesNotTakeABystanderInstead) {
  Random random(12);
  const Walker bystander(random);
  const double bystander_seconds = 1.0;
  ASSERT_GT((bystander.pose(bystander_seconds)[0].value() - scene_.walker.pose(0.1)[0].value()).norm(), 900);
  std::vector<std::vector<Shape>> figures;
  for (int frame = 0; frame < 8; ++frame) {
    std::vector<Shape>& figure =
        figures.emplace_back(frame == 5 ? std::vector<Shape>() : scene_.walker.shapes(frame / 30.0));
    if (frame >= 3 && frame <= 6)
      std::ranges::copy(bystander.shapes(bystander_seconds), std::back_inserter(figure));
  }
  const std::vector<PointSequence> poses =
      detect_poses(figures, {{"chunks.frames", "2"}, {"refinement.enabled", "false"}});
  EXPECT_THAT(list_frames(poses), ElementsAre(0, 1, 2, 3, 4, 6, 7));
  for (const FrameNumber frame : list_frames(poses))
    EXPECT_LT(
        mean_error_mm(find_poses(poses, frame).at(0), scene_.walker.pose(static_cast<double>(frame) / 30)),
        50)
        << frame;
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST(Units, TellsTheUnitByTheStature) {
  EXPECT_EQ(match_unit_to_stature(1.2), 1000);
  EXPECT_EQ(match_unit_to_stature(175), 10);
  EXPECT_EQ(match_unit_to_stature(2100), 1);
  EXPECT_EQ(match_unit_to_stature(69), std::nullopt);
}

TEST(Destination, ABatchMirrorsThePathsBelowTheCommonParent) {
  const std::vector<ResultDirectory> results =
      assign_result_directories(std::vector<fs::path>{"/lab/s1/walk/", "/lab/s2/./walk"}, "/out");
  EXPECT_EQ(results[0].path(), "/out/s1/walk");
  EXPECT_EQ(results[1].path(), "/out/s2/walk");
  EXPECT_THAT([] { assign_result_directories(std::vector<fs::path>{"/lab/a", "/lab/a/"}, "/out"); },
              throws_input_error("twice"));
}

}  // namespace
}  // namespace fanpose::test
