#include "support/keypoints.h"

#include "cli/program.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/results/poses_csv.h"
#include "support/rig_formats.h"

namespace fanpose::test {
namespace {

class Keypoints : public ::testing::Test {
 protected:
  Outcome detect(const std::vector<std::string>& options = {}) {
    write_keypoint_recording(recording_, scene_.cameras, views_);
    std::vector<std::string> call = {"detect", recording_, "-o", out_, "--force"};
    call.insert(call.end(), options.begin(), options.end());
    return fanpose(call);
  }

  std::vector<PointSequence> poses() { return read_poses_csv(out_ / "poses.csv", Walker::joint_names()); }

  double worst_error_mm() {
    const std::vector<PointSequence> people = poses();
    double worst = people.empty() ? 500 : 0;
    for (const FrameNumber frame : list_frames(people))
      worst = std::max(worst, mean_error_mm(find_poses(people, frame).at(0),
                                            make_walk_generator(scene_)(static_cast<int>(frame))[0]));
    return worst;
  }

  Scene scene_;
  DetectionsByView views_ = project_keypoints(scene_, make_walk_generator(scene_), 120, 1);
  ScratchFolder folder_;
  fs::path recording_ = folder_ / "Läufer 1";
  fs::path out_ = folder_ / "out";
};

TEST_F(Keypoints, SwappedSidesGapsAndShortCamerasDoNoHarm) {
  for (auto& [frame, figures] : views_[1]) {
    for (const int left : {9, 10}) std::swap(figures[0][left], figures[0][left + 3]);
  }
  std::erase_if(views_[2], [](const auto& entry) { return entry.first > 60 || entry.first % 7 == 0; });
  EXPECT_THAT(detect({"--save-mrf"}).err, HasSubstr("lack a view"));
  EXPECT_EQ(list_frames(poses()).size(), 120);
  EXPECT_LT(worst_error_mm(), 15);
  expect_toulbar2_agrees(out_ / "mrf/3_0.uai", people_in(out_).at(3));
  output_of({"visualize", out_, "--frames", "3"});
}

TEST_F(Keypoints, EvaluateComparesFoldersAndPlotsThem) {
  detect({"--method", "linear"});
  fs::rename(out_, folder_ / "a<b");
  detect();
  const std::string truth = "--truth=" + (out_ / "poses.csv").string();
  EXPECT_THAT(output_of({"evaluate", out_, folder_ / "a<b", truth, "--plots", folder_ / "plots"}),
              AllOf(HasSubstr("     0.0     0.0    100.0%"), HasSubstr("a<b")));
  EXPECT_THAT(contents(folder_ / "plots/error_by_joint.svg"),
              AllOf(HasSubstr("a&#60;b"), HasSubstr("l_wrist")));
  EXPECT_EQ(Json::parse(output_of({"evaluate", out_, out_, truth, "--json"})).size(), 2);
  output_of({"evaluate", out_, truth});
  output_of({"visualize", out_, "--frames", "0"});
  EXPECT_TRUE(fs::exists(out_ / "plots/pck.svg"));
  detect({"--frames", "0"});
  EXPECT_FALSE(fs::exists(out_ / "plots/pck.svg") || fs::exists(out_ / "report.html"));
  folder_.write("out/report.html", "mine");
  EXPECT_EQ(fanpose({"visualize", out_}).status, 2);
  EXPECT_EQ(contents(out_ / "report.html"), "mine");
}

TEST_F(Keypoints, OneRigInEveryFormatGivesTheSamePoses) {
  for (Camera& camera : scene_.cameras) camera.lens = {};
  views_ = project_keypoints(scene_, make_walk_generator(scene_), 4, 2);
  detect();
  const std::vector<PointSequence> expected = poses();
  for (const auto& [format, files] : rig_in_every_format(scene_.cameras)) {
    for (const auto& [name, text] : files) folder_.write(fs::path(format) / name, text);
    ASSERT_EQ(detect({"--calibration", folder_ / format}).status, 0) << format;
    EXPECT_LT(mean_error_mm(find_poses(poses(), 3).at(0), find_poses(expected, 3).at(0)), 0.01) << format;
  }
}

TEST(Inspect, ListsTheViewsOfARecordingWithoutACalibration) {
  const Scene scene;
  ScratchFolder directory;
  const DetectionsByView detections = project_keypoints(scene, make_walk_generator(scene), 10);
  directory.write("left.csv", deeplabcut_text(detections[0]));
  directory.write("right.csv", deeplabcut_text(detections[1]));
  const Outcome outcome = fanpose({"inspect", directory.path()});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("left"), HasSubstr("right"), HasSubstr("DeepLabCut")));
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("calibration"));
}

TEST_F(Keypoints, OneBadCameraIsLeftOutAndTwoStopTheRun) {
  scene_.cameras[2] = rotate_camera(scene_.cameras[2], Vector3d::UnitY(), 5);
  EXPECT_THAT(detect().err, AllOf(HasSubstr("C3 is excluded"), HasSubstr("5.0 degrees")));
  EXPECT_LT(worst_error_mm(), 10);
  output_of({"detect", recording_, "-o", out_});
  const Outcome inspection = fanpose({"inspect", recording_, "--json"});
  EXPECT_EQ(inspection.status, 2);
  EXPECT_EQ(Json::parse(inspection.out)["faults"][0]["cameras"], Json({"C3"}));

  scene_.cameras[2] = Scene().cameras[2];
  std::swap(views_[0], views_[1]);
  const Outcome outcome = detect();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("C1 and C2 are swapped"));
  EXPECT_EQ(detect({"--no-rig-check"}).status, 0);
}

TEST_F(Keypoints, SyncMakesUpForALag) {
  for (auto& [frame, figures] : std::exchange(views_[1], {})) views_[1][frame + 9] = figures;
  EXPECT_THAT(detect({"--sync", "auto"}).err, HasSubstr("C2=9"));
  EXPECT_LT(worst_error_mm(), 8);
  const std::string found = contents(out_ / "poses.csv");
  EXPECT_THAT(detect({"--sync", "c2=9"}).err, IsEmpty());
  EXPECT_EQ(contents(out_ / "poses.csv"), found);
}

TEST_F(Keypoints, ARunThatRanOutOfSpaceResumesToTheSameBytes) {
  views_ = project_keypoints(scene_, make_walk_generator(scene_), 600, 1);
  detect();
  const std::string whole = contents(out_ / "poses.csv") + contents(out_ / "frames.jsonl");
  fs::remove_all(out_);
  // Files of up to 512 KB hold each chunk, but not frames.jsonl.
  const auto status_when_full = [&] {
    return run({"bash", "-c", R"(trap '' XFSZ; ulimit -f 512; exec "$@")", "bash", FANPOSE_PROGRAM, "detect",
                recording_, "-o", out_})
        .status;
  };
  EXPECT_EQ(status_when_full(), 1);
  EXPECT_THAT(list_folder(out_), IsEmpty());

  std::vector<fs::path> chunks;
  for (const auto& entry : fs::recursive_directory_iterator(out_)) {
    if (entry.path().extension() == ".msgpack") chunks.push_back(entry.path());
  }
  ASSERT_EQ(chunks.size(), 12);
  write_bytes(chunks[0], "");
  fs::remove(chunks[1]);
  const std::string kept = contents(chunks[2]);
  EXPECT_EQ(status_when_full(), 1);
  // A chunk holds its solves' times, which never repeat, so this one was not done again.
  EXPECT_EQ(contents(chunks[2]), kept);
  output_of({"detect", recording_, "-o", out_});
  EXPECT_EQ(contents(out_ / "poses.csv") + contents(out_ / "frames.jsonl"), whole);
  EXPECT_FALSE(fs::exists(out_ / ".unfinished"));
}

TEST_F(Keypoints, ABatchGoesOnPastABadRecordingAndLaterPassesOverTheGoodOnes) {
  for (const char* name : {"a", "b", "c"}) write_keypoint_recording(folder_ / name, scene_.cameras, views_);
  folder_.write("b/C2.cal", "1 2 3");
  const std::vector<std::string> call = {"detect", folder_ / "a", folder_ / "b", folder_ / "c", "-o", out_};
  const Outcome outcome = fanpose(call);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("1 of 3"), HasSubstr("b/C2.cal")));
  EXPECT_FALSE(fs::exists(out_ / "b"));
  const std::string first_run = contents(out_ / "c/run.yaml");
  fs::copy_file(folder_ / "a/C2.cal", folder_ / "b/C2.cal", fs::copy_options::overwrite_existing);
  EXPECT_THAT(output_of(call), HasSubstr("360 of 3 recordings"));
  EXPECT_EQ(contents(out_ / "c/run.yaml"), first_run);
}

TEST_F(Keypoints, ExportsKeepGapsAndScoreAsTheirOwnTruth) {
  for (auto& view : views_) view.erase(50);
  detect();
  EXPECT_THAT(fanpose({"export", out_, "-o", folder_ / "walk.trc"}).err, HasSubstr("--fps"));
  for (const char* name : {"walk.trc", "walk.c3d"}) {
    output_of({"export", out_, "-o", folder_ / name, "--fps", "30"});
    EXPECT_LT(Json::parse(output_of(
                  {"evaluate", out_, "--truth", folder_ / name, "--fps", "30", "--json"}))["capped_mm"],
              0.01)
        << name;
    EXPECT_THAT(fanpose({"export", out_, "-o", folder_ / name, "--fps", "30"}).err, HasSubstr("--force"));
  }
  const PointSequence trc = read_trc(folder_ / "walk.trc");
  const Vector3d head = find_poses(poses(), 0).at(0).back().value();
  EXPECT_LT((trc.samples[0].back().value() - Vector3d(head.y(), head.z(), head.x())).norm(), 0.02);
  EXPECT_EQ(trc.samples.at(50), Pose(15));
}

TEST_F(Keypoints, ATruthAtAnotherRateTimeAndPlaceIsBroughtOntoTheResults) {
  // A steady walk round a circle would fit as well a stride later, and turned.
  const auto pose_at = [&](double seconds) { return scene_.walker.pose(seconds + 0.1 * seconds * seconds); };
  views_ =
      project_keypoints(scene_, [&](int frame) { return std::vector<Pose>{pose_at(frame / 30.0)}; }, 120, 1);
  detect({"--fps", "30"});
  const Eigen::Isometry3d lab =
      Eigen::Translation3d(900, -50, 20) * Eigen::AngleAxisd(0.7, Vector3d(1, 2, 3).normalized());
  PointSequence take{{}, 100};
  for (const std::string& joint : Walker::joint_names())
    take.names.push_back("Anna:" + replace_all(replace_all(joint, "l_knee", "LKJC"), "r_", "Right"));
  for (int sample = 0; sample < 500; ++sample) {
    take.timestamps_seconds.push_back(sample / 100.0);
    for (auto& point : take.samples.emplace_back(pose_at(take.timestamps_seconds.back() - 0.425)))
      point = lab * point.value();
  }
  const Outcome outcome = fanpose({"evaluate", out_, "--truth", folder_.write("lab.c3d", format_c3d(take)),
                                   "--time-offset", "auto", "--align", "--json"});
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("l_knee = Anna:LKJC"), HasSubstr("offset is 0.42"), HasSubstr("40.1")));
  EXPECT_LT(Json::parse(outcome.out)["capped_mm"], 5);
}

}  // namespace
}  // namespace fanpose::test
