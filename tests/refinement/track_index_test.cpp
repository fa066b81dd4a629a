#include "fanpose/refinement/track_index.h"

#include "fanpose/refinement/root_path.h"
#include "fanpose/refinement/view_reliability.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

/// The walker at `true_rate_hz`, with the timestamps of `clock_rate_hz`.
std::vector<TrackedFrame> observe_frames(const Scene& scene, int frame_count, double true_rate_hz,
                                         double clock_rate_hz) {
  std::vector<TrackedFrame> frames;
  frames.reserve(frame_count);
  for (int frame = 0; frame < frame_count; ++frame)
    frames.push_back({frame,
                      frame / clock_rate_hz,
                      {scene.observe(scene.walker.pose(frame / true_rate_hz), frame / clock_rate_hz)}});
  return frames;
}

FrameTiming estimate_timing(std::span<const TrackedFrame> frames, bool has_known_rate) {
  FrameRateEstimator estimator(default_skeleton());
  estimator.add_chunk(frames);
  return estimator.estimate_timing(has_known_rate);
}

TEST(FrameRateEstimator, FindsTheRateOfAWalkWithinAFactorOfTwo) {
  const Scene scene;
  for (const double rate_hz : {20, 60}) {
    const FrameTiming timing = estimate_timing(observe_frames(scene, 100, rate_hz, 30), false);
    EXPECT_FALSE(timing.are_stills);
    EXPECT_NEAR(std::log2(timing.step_seconds * rate_hz), 0, 1) << rate_hz;
    EXPECT_NEAR(timing.time_scale / 30, timing.step_seconds, 1e-12);
  }
}

TEST(FrameRateEstimator, KeepsAKnownRateAndDetectsStills) {
  const Scene scene;
  const FrameTiming timing = estimate_timing(observe_frames(scene, 50, 30, 100), true);
  EXPECT_EQ(timing.time_scale, 1);
  EXPECT_NEAR(timing.step_seconds, 0.01, 1e-12);
  EXPECT_TRUE(estimate_timing(observe_frames(scene, 50, 0.37, 30), true).are_stills);
}

class RootTracking : public ::testing::Test {
 protected:
  /// Replaces the person of `frame` with the observation of view 0 alone.
  void leave_one_view(int frame) {
    frames_[frame].unmatched.push_back({0, frames_[frame].people[0].views[0]});
    frames_[frame].people.clear();
  }

  [[nodiscard]] std::vector<FrameTrackState> collect_states() const {
    RootObservationCollector collector(scene_.cameras, default_skeleton());
    for (const TrackedFrame& frame : frames_) collector.add_frame(frame);
    std::vector<FrameTrackState> states = std::move(collector).finish();
    assign_reliability_weights(states, 4, 1.0 / 30);
    return states;
  }

  [[nodiscard]] TrackIndex build_index() const {
    TrackIndexBuilder builder(scene_.cameras, default_skeleton(),
                              {.has_known_rate = true, .refinement = default_settings().refinement});
    builder.add_chunk({.frames = frames_});
    return std::move(builder).build();
  }

  Scene scene_;
  std::vector<TrackedFrame> frames_ = observe_frames(scene_, 120, 30, 30);
};

TEST_F(RootTracking, AJitteringViewLosesItsReliability) {
  Random random(3);
  for (TrackedFrame& frame : std::span(frames_).subspan(40, 20)) {
    for (PartObservation& part : frame.people[0].views[1].parts)
      part.candidates[0].pixel += Vector2d(random.uniform(-40, 40), random.uniform(-40, 40));
  }
  const std::vector<FrameTrackState> states = collect_states();
  EXPECT_LT(states[50].observations.at(1).reliability_weight, kMinReliableWeight);
  EXPECT_GT(states[50].observations.at(0).reliability_weight, 0.9);
  EXPECT_GT(states[90].observations.at(1).reliability_weight, 0.9);
}

TEST_F(RootTracking, PathBridgesAShortGapButNotALongOne) {
  for (int frame = 0; frame < 120; ++frame) {
    if ((frame >= 20 && frame < 30) || (frame >= 60 && frame < 100)) frames_[frame].people.clear();
  }
  std::vector<FrameTrackState> states = collect_states();
  for (FrameTrackState& state : states) {
    for (RootEstimate& person : state.people) person.identity = 0;
  }
  const double stature_mm = frames_[0].people[0].hypothesis.stature;
  const std::vector<RootPathPoint> path =
      find_root_path(states, {0, stature_mm, scene_.cameras, 1.0 / 30, false, default_settings().refinement});
  ASSERT_EQ(path.size(), 80);
  EXPECT_EQ(path[25].frame_index, 25);
  EXPECT_FALSE(path[25].is_triangulated);
  EXPECT_LT((path[25].centre_mm - scene_.walker.pose(25 / 30.0)[0].value()).norm(), 60);
  EXPECT_EQ(path[60].frame_index, 100);
}

TEST_F(RootTracking, IndexGivesThePersonTheObservationsOfASingleView) {
  for (int frame = 40; frame < 70; ++frame) leave_one_view(frame);
  const TrackIndex index = build_index();
  ASSERT_TRUE(index.is_temporal);
  const TrackedFrame frame = apply_track_index(frames_[55], 55, index, 4, 15);
  ASSERT_EQ(frame.people.size(), 1);
  EXPECT_EQ(frame.people[0].id, 0);
  EXPECT_FALSE(frame.people[0].views[0].is_empty());
  EXPECT_TRUE(frame.people[0].views[1].is_empty());
  EXPECT_LT((frame.people[0].hypothesis.centre - scene_.walker.pose(55 / 30.0)[0].value()).norm(), 600);
}

}  // namespace
}  // namespace fanpose::test
