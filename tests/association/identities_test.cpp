#include "fanpose/association/identities.h"

#include "fanpose/scene/region.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

/// A person who walks along x at 1 m/s from `start_mm` at time 0.
Tracklet make_tracklet(double first_seconds, double end_seconds, double rate_hz, const Vector3d& start_mm,
                       double visibility = 1, double scale = 1) {
  static const Pose standing = Scene().walker.pose(0);
  Tracklet tracklet;
  for (auto frame = std::llround(first_seconds * rate_hz); frame < std::llround(end_seconds * rate_hz);
       ++frame) {
    const double seconds = static_cast<double>(frame) / rate_hz;
    Pose pose = standing;
    for (std::optional<Vector3d>& point : pose)
      point = scale * (*point - *standing[0]) + start_mm + Vector3d(1000 * seconds, 0, 0);
    tracklet.add_frame(
        {frame, seconds, fit_body_hypothesis(pose, default_skeleton()).value(), {}, visibility, pose}, true);
  }
  return tracklet;
}

TEST(Identities, SurviveAShortGapAndDropFalsePositivesAtAnyRate) {
  for (const double rate_hz : {25, 60, 240}) {
    const Vector3d first(0, 0, 900);
    const Vector3d second(0, 1500, 900);
    const std::vector tracklets = {make_tracklet(0, 2, rate_hz, first),
                                   make_tracklet(0, 2, rate_hz, second, 2),
                                   make_tracklet(2.5, 4, rate_hz, second, 2),
                                   make_tracklet(2, 4, rate_hz, first),
                                   make_tracklet(1, 1.03, rate_hz, {0, 9000, 900}),
                                   make_tracklet(7, 8, rate_hz, first)};
    EXPECT_THAT(assign_identities(tracklets, 1 / rate_hz, {}), ElementsAre(1, 0, 0, 1, std::nullopt, 2))
        << rate_hz;
  }
}

TEST(Identities, WithALimitGoOnlyToAReturningPersonOfTheSameStature) {
  const std::vector tracklets = {
      make_tracklet(0, 3, 30, {0, 0, 900}, 3), make_tracklet(6, 7, 30, {0, 0, 900}),
      make_tracklet(10, 11, 30, {0, 0, 900}, 1, 0.8), make_tracklet(1, 2, 30, {0, 2000, 900})};
  EXPECT_THAT(assign_identities(tracklets, 1.0 / 30, {.max_person_count = 1}),
              ElementsAre(0, 0, std::nullopt, std::nullopt));
}

TEST(Identities, DoNotPassToSomeoneWhomThePersonCouldNotHaveReached) {
  const std::vector tracklets = {make_tracklet(0, 3, 30, {0, 0, 900}, 3),
                                 make_tracklet(3.3, 5, 30, {0, 1500, 900})};
  EXPECT_THAT(assign_identities(tracklets, 1.0 / 30, {.max_person_count = 1}), ElementsAre(0, std::nullopt));
}

TEST(Region, IsOpenWhereNoBoundIsGiven) {
  const Region region = Region::parse("X = -500:500, z=0:");
  EXPECT_TRUE(region.contains({-400, 1e9, 1e9}));
  EXPECT_FALSE(region.contains({-600, 0, 1}));
  EXPECT_FALSE(region.contains({0, 0, -1}));
  for (const char* text : {"", "1,2,3,4", "x=1", "w=1:2", "x=a:2", "x:=1", "x=5:1"})
    EXPECT_THAT([&] { Region::parse(text); }, throws_input_error("x=-500:500")) << text;
}

}  // namespace
}  // namespace fanpose::test
