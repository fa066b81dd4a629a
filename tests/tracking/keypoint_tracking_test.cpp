#include "fanpose/pipeline/tracker_factory.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

Pose translate_pose(Pose pose, const Vector3d& translation) {
  for (std::optional<Vector3d>& point : pose) point.value() += translation;
  return pose;
}

class KeypointTracking : public ::testing::Test {
 protected:
  /// Returns each frame's people.
  std::vector<TrackedFrame> track(const PoseGenerator& people, int frame_count, double rate_hz,
                                  const PeoplePolicyOptions& options = {}) {
    if (detections_.empty()) detections_ = project_keypoints(scene_, people, frame_count, 1);
    const JointRegressors regressors =
        build_keypoint_regressors(default_skeleton().names(), default_models());
    const TrackerFactory factory({InputModality::kKeypoints, scene_.cameras, std::vector(4, regressors)},
                                 default_settings(), default_models());
    Tracker tracker = factory.create_tracker(std::make_unique<PeoplePolicy>(options));
    std::vector<TrackedFrame> frames;
    for (int frame = 0; frame < frame_count; ++frame) {
      MultiViewFrame input{frame, frame / rate_hz};
      for (const auto& view : detections_)
        input.views.push_back({input.timestamp_seconds, {}, {view.at(frame)}});
      frames.push_back(tracker.track(input));
    }
    return frames;
  }

  /// A fixed posture with its pelvis above (x, y).
  [[nodiscard]] Pose place_person(double x_mm, double y_mm) const {
    const Pose pose = scene_.walker.pose(0);
    return translate_pose(pose, Vector3d(x_mm - pose[0]->x(), y_mm - pose[0]->y(), 0));
  }

  Scene scene_;
  DetectionsByView detections_;
};

TEST_F(KeypointTracking, KeepsARunnersIdAtALowFrameRate) {
  // The step grows to 600 mm, which is outside the gate around the previous pose.
  const PoseGenerator runner = [&](int frame) {
    return std::vector<Pose>{place_person(-1300 + 60 * frame * frame, 0)};
  };
  const std::vector<TrackedFrame> frames = track(runner, 7, 6);
  for (int frame = 0; frame < 7; ++frame) {
    ASSERT_EQ(frames[frame].people.size(), 1) << frame;
    EXPECT_EQ(frames[frame].people[0].id, 0) << frame;
    EXPECT_EQ(frames[frame].people[0].views[2].timestamp_seconds, frame / 6.0);
    EXPECT_LT(mean_error_mm(frames[frame].people[0].pose, runner(frame)[0]), 10);
  }
}

TEST_F(KeypointTracking, GivesANewPersonANewIdAndReportsASingleViewPoseAsUnmatched) {
  const PoseGenerator people = [&](int frame) {
    return frame < 2 ? std::vector<Pose>{place_person(0, 0)}
                     : std::vector<Pose>{place_person(0, 0), place_person(900, 500)};
  };
  detections_ = project_keypoints(scene_, people, 4, 1);
  detections_[3][1].push_back(
      project_keypoints(scene_, [&](int) { return std::vector<Pose>{place_person(-900, 0)}; }, 1)[3][0][0]);
  const std::vector<TrackedFrame> frames = track(people, 4, 30);
  EXPECT_THAT(frames[1].unmatched, ElementsAre(::testing::Field(&UnmatchedObservation::view, 3)));
  ASSERT_EQ(frames[3].people.size(), 2);
  for (const int id : {0, 1}) {
    EXPECT_EQ(frames[3].people[id].id, id);
    EXPECT_LT(mean_error_mm(frames[3].people[id].pose, people(3)[id]), 10);
  }
}

TEST_F(KeypointTracking, WithALimitKeepsTheTrackedPersonAndAppliesTheFilter) {
  const PoseGenerator people = [&](int frame) {
    return frame < 2 ? std::vector<Pose>{place_person(1200, 0)}
                     : std::vector<Pose>{place_person(1200, 0), place_person(0, 0)};
  };
  const TrackedFrame limited = track(people, 4, 30, {.max_person_count = 1}).back();
  ASSERT_EQ(limited.people.size(), 1);
  EXPECT_NEAR(limited.people[0].pose[0]->x(), 1200, 20);

  const std::vector<TrackedFrame> filtered = track(
      people, 4, 30, {.is_eligible = [](const PersonEstimate& person) { return person.pose[0]->x() < 500; }});
  EXPECT_THAT(filtered[1].people, IsEmpty());
  ASSERT_EQ(filtered[3].people.size(), 1);
  EXPECT_NEAR(filtered[3].people[0].pose[0]->x(), 0, 20);
}

TEST(Track, PredictsWithTheSameVelocityAtAnyRateAndResetsAfterAJump) {
  const auto make_snapshot = [](double seconds, double x_mm) {
    return PersonSnapshot{0, seconds, {{x_mm, 0, 0}, {0, 0, 1}, 1700}, {}, 1, {Vector3d(x_mm, 0, 0)}};
  };
  for (const int rate_hz : {10, 240}) {
    Track track(0, make_snapshot(0, 0));
    for (int frame = 1; frame <= rate_hz; ++frame)
      track.update(make_snapshot(1.0 * frame / rate_hz, 2000.0 * frame / rate_hz));
    EXPECT_NEAR(track.predict_body(1.2).centre.x(), 2400, 1);
    EXPECT_NEAR(track.predict_pose(60)[0]->x(), 3000, 2);
    track.update(make_snapshot(1.1, 9000));
    EXPECT_EQ(track.predict_body(1.3).centre.x(), 9000);
  }
}

}  // namespace
}  // namespace fanpose::test
