#include <numbers>

#include "fanpose/geometry/point_quadric.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/pipeline/detect.h"
#include "fanpose/pipeline/stored_results.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

constexpr int kLeftWrist = 4;
constexpr int kLeftElbow = 3;

Pose shifted(Pose pose, const Vector3d& shift) {
  for (std::optional<Vector3d>& point : pose) point.value() += shift;
  return pose;
}

class Motion : public ::testing::Test {
 protected:
  void shoot(const PoseGenerator& people, int frames, double noise_px) {
    people_ = people;
    views_ = project_keypoints(scene_, people, frames, noise_px);
  }

  /// Each frame's people.
  std::map<FrameNumber, std::vector<PersonResult>> run(const TextMap& overrides = {{"fps", "30"}},
                                                       int threads = 2) {
    write_keypoint_recording(folder_ / "recording", scene_.cameras, views_);
    run_with_threads(threads, [&] {
      detect({.recordings = {folder_ / "recording"},
              .output = folder_ / "out",
              .settings = Settings::load({}, overrides),
              .force = true});
    });
    std::map<FrameNumber, std::vector<PersonResult>> frames;
    StoredResults(ResultDirectory(folder_ / "out")).for_each_frame([&](const FrameResult& result) {
      for (const PersonResult& person : result.people) EXPECT_TRUE(person.solver.value().certified);
      frames[result.frame] = result.people;
    });
    return frames;
  }

  double error_mm(const std::map<FrameNumber, std::vector<PersonResult>>& frames, int first, int end,
                  size_t person = 0, size_t actor = 0) {
    double sum = 0;
    for (int frame = first; frame < end; ++frame)
      sum += mean_error_mm(frames.at(frame).at(person).pose_mm, people_(frame)[actor]);
    return sum / (end - first);
  }

  Scene scene_{1, 3};
  PoseGenerator people_;
  DetectionsByView views_;
  ScratchFolder folder_;
};

TEST_F(Motion, RefiningLowersTheErrorAtAnyRateAndOnAnyThreadCount) {
  for (const double fps : {15, 60, 240}) {
    shoot([&](int frame) { return std::vector<Pose>{scene_.walker.pose(frame / fps)}; }, 260, 5);
    const double unrefined = error_mm(run({{"refinement.enabled", "false"}}), 0, 260);
    const double gain = fps < 60 ? 0.95 : 0.6;
    EXPECT_LT(error_mm(run({}), 0, 260), gain * unrefined) << fps;
    EXPECT_LT(error_mm(run({{"fps", std::to_string(fps)}}), 0, 260), gain * unrefined) << fps;
  }
  const std::string poses = contents(folder_ / "out/poses.csv");
  run({{"fps", "240"}}, 1);
  EXPECT_EQ(contents(folder_ / "out/poses.csv"), poses);
}

TEST_F(Motion, APunchKeepsItsPeakSpeed) {
  for (const double fps : {30, 60, 120}) {
    // The forearm swings through 120 degrees in 0.15 s, and the wrist passes 5 m/s.
    shoot(
        [&](int frame) {
          Pose pose = scene_.walker.pose(0);
          const double swing =
              (1 - std::cos(std::numbers::pi * std::clamp((frame / fps - 0.5) / 0.15, 0.0, 1.0))) / 2;
          const Vector3d forearm = *pose[kLeftWrist] - *pose[kLeftElbow];
          pose[kLeftWrist] =
              *pose[kLeftElbow] + Eigen::AngleAxisd(2.1 * swing, forearm.unitOrthogonal()) * forearm;
          return std::vector<Pose>{pose};
        },
        static_cast<int>(1.2 * fps), 3.0);
    for (const TextMap& settings : {TextMap{{"fps", std::to_string(fps)}}, TextMap()}) {
      const auto frames = run(settings);
      double found = 0;
      double truth = 0;
      for (int frame = 1; frame < std::ssize(frames); ++frame) {
        found = std::max(
            found,
            (*frames.at(frame)[0].pose_mm[kLeftWrist] - *frames.at(frame - 1)[0].pose_mm[kLeftWrist]).norm());
        truth = std::max(truth, (*people_(frame)[0][kLeftWrist] - *people_(frame - 1)[0][kLeftWrist]).norm());
      }
      EXPECT_NEAR(found / truth, 1, 0.1) << fps << " " << settings.size();
    }
  }
}

TEST_F(Motion, AJointInOneViewIsInferredAndALongGapStaysAGap) {
  shoot(make_walk_generator(scene_), 150, 1);
  for (size_t view = 0; view < 3; ++view) {
    for (int frame = 0; frame < 150; ++frame) {
      if ((view > 0 && frame >= 20 && frame < 32) || (frame >= 50 && frame < 53) ||
          (frame >= 80 && frame < 120))
        views_[view][frame][0][kLeftWrist] = {};
    }
  }
  const auto frames = run();
  for (const int frame : {26, 51}) {
    EXPECT_EQ(frames.at(frame)[0].status[kLeftWrist], JointStatus::kInferred);
    EXPECT_LT((frames.at(frame)[0].pose_mm[kLeftWrist].value() - *people_(frame)[0][kLeftWrist]).norm(), 50)
        << frame;
  }
  EXPECT_EQ(frames.at(40)[0].status[kLeftWrist], JointStatus::kSeen);
  EXPECT_EQ(frames.at(100)[0].status[kLeftWrist], JointStatus::kMissing);
  EXPECT_FALSE(frames.at(100)[0].pose_mm[kLeftWrist]);
}

TEST_F(Motion, InfersPoseFromOneViewWhenOtherViewsHaveFalsePositives) {
  shoot(make_walk_generator(scene_), 200, 2);
  Random random(4);
  for (const size_t view : {1, 2}) {
    for (int frame = 90; frame < 125; ++frame) {
      for (Keypoint& point : views_[view][frame][0])
        point = Keypoint::of(random.uniform(280, 360), random.uniform(120, 360), 0.9);
    }
  }
  const auto frames = run();
  EXPECT_LT(error_mm(frames, 90, 125), 60);
  EXPECT_THAT(frames.at(105)[0].status, ::testing::Each(JointStatus::kInferred));
}

TEST_F(Motion, StillsAndCutsAreNeverSmoothed) {
  const auto still = [&](int frame) {
    const Pose pose = scene_.walker.pose(frame * frame * 0.37);
    return std::vector<Pose>{shifted(pose, *scene_.walker.pose(0)[0] - *pose[0])};
  };
  shoot(still, 60, 2);
  run({{"refinement.enabled", "false"}});
  const std::string unrefined = contents(folder_ / "out/poses.csv");
  for (const TextMap& settings : {TextMap(), TextMap{{"fps", "30"}}}) {
    run(settings);
    EXPECT_EQ(contents(folder_ / "out/poses.csv"), unrefined);
  }
  shoot([&](int frame) { return make_walk_generator(scene_)(frame < 30 ? frame : frame + 70); }, 60, 1);
  EXPECT_LT(error_mm(run(), 29, 31), 12);
}

TEST_F(Motion, TwoPeopleKeepTheirIdsThroughACrossingAndAnAbsence) {
  const auto pair = [&](int frame) {
    const Pose pose = scene_.walker.pose(frame / 30.0);
    const Vector3d middle(0, 0, pose[0]->z());
    return std::vector{shifted(pose, middle - *pose[0] + Vector3d(15 * (frame - 60), -200, 0)),
                       shifted(pose, middle - *pose[0] + Vector3d(15 * (60 - frame), 200, 0))};
  };
  shoot(pair, 120, 2);
  const DetectionsByView alone =
      project_keypoints(scene_, [&](int frame) { return std::vector<Pose>{pair(frame)[0]}; }, 120, 2);
  for (size_t view = 0; view < 3; ++view) {
    for (int frame = 85; frame < 93; ++frame) views_[view][frame] = alone[view].at(frame);
  }
  const auto frames = run({{"fps", "30"}, {"people", "all"}});
  EXPECT_LT(error_mm(frames, 0, 120, 0, 0), 15);
  EXPECT_LT(error_mm(frames, 0, 120, 1, 1), 25);
  EXPECT_EQ(frames.at(119).at(1).id, 1);
  EXPECT_LT(error_mm(run({{"fps", "30"}, {"region", "y=100:"}}), 0, 120, 0, 1), 25);
}

TEST_F(Motion, NoTwoPeopleShareADetection) {
  shoot(
      [&](int frame) {
        return std::vector{make_walk_generator(scene_)(frame)[0],
                           shifted(make_walk_generator(scene_)(frame)[0], {500, 0, 0})};
      },
      1, 0);
  for (auto& view : views_) view[0][0][kLeftWrist] = view[0][1][kLeftWrist];
  const std::vector<PersonResult> people =
      run({{"people", "2"}, {"graph.bone_weight", "0"}, {"graph.layout_weight", "0"}}).at(0);
  for (size_t view = 0; view < 3; ++view)
    EXPECT_NE(people.at(0).views[view].parts[kLeftWrist].get_selected() == nullptr,
              people.at(1).views[view].parts[kLeftWrist].get_selected() == nullptr);
}

TEST_F(Motion, RefiningTheRigUndoesSmallAndLargeTurns) {
  scene_ = Scene(1, 4);
  shoot(make_walk_generator(scene_), 200, 1);
  scene_.cameras[0] = rotate_camera(scene_.cameras[0], Vector3d::UnitX(), 0.5);
  scene_.cameras[1] = rotate_camera(scene_.cameras[1], Vector3d::UnitY(), 6);
  scene_.cameras[2] = rotate_camera(scene_.cameras[2], Vector3d::UnitX(), -0.5);
  EXPECT_LT(error_mm(run({{"fps", "30"}, {"refine_rig", "true"}}), 0, 200), 15);
  const std::vector<Camera> written = read_toml_rig(folder_ / "out/refined_calibration.toml").cameras;
  ASSERT_EQ(written.size(), 4);
  const Vector3d point = *people_(0)[0][0];
  const auto miss_mm = [&](const std::vector<Camera>& cameras) {
    PointQuadric rays;
    for (size_t view = 0; view < 4; ++view)
      rays +=
          PointQuadric(cameras[view].ray_through(Scene(1, 4).cameras[view].project(point).value()).value());
    return std::sqrt(rays.compute_minimum() / 4);
  };
  EXPECT_GT(miss_mm(scene_.cameras), 100);
  EXPECT_LT(miss_mm(written), 3);
}

}  // namespace
}  // namespace fanpose::test
