#include "fanpose/timing/timeline.h"

#include "fanpose/base/random.h"
#include "fanpose/timing/frame_schedule.h"
#include "fanpose/timing/min_duration.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(CameraClock, FindsTheFrameOfItsOwnTimestamp) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const CameraClock clock{random.uniform(1, 1000), random.index(2000) - 1000};
    // Image names can be microsecond timestamps.
    const auto frame = static_cast<FrameNumber>(std::pow(10, random.uniform(0, 15.3)));
    EXPECT_EQ(clock.find_nearest_frame(clock.get_timestamp(frame)), frame);
  }
  EXPECT_EQ((CameraClock{50, 6}).get_timestamp(31), 0.5);
}

TEST(Timeline, HasTheFramesOfTwoViewsAfterTheirOffsets) {
  const std::vector<FrameNumber> first = {0, 1, 2, 3, 4};
  const std::vector<FrameNumber> second = {11, 13, 14, 15};
  const Timeline timeline =
      build_timeline(std::vector<ViewFrames>{{first}, {second, 10}}, FrameRange::parse(":3"), 25);
  EXPECT_THAT(timeline.frames, ElementsAre(1, 3));
  EXPECT_EQ(timeline.get_known_rate_hz(), 25);
}

TEST(Timeline, WithoutARateSpacesItsFramesAtTheNominalRate) {
  const std::vector<FrameNumber> frames = {1000, 1040, 1080, 1400};
  const Timeline timeline = build_timeline(std::vector<ViewFrames>{{frames}, {frames}}, {}, std::nullopt);
  EXPECT_FALSE(timeline.get_known_rate_hz());
  EXPECT_NEAR(timeline.clock.get_timestamp(1040) - timeline.clock.get_timestamp(1000),
              1 / kNominalFrameRateHz, 1e-12);
}

TEST(FrameSchedule, RepeatsTheOverlapAndEndsWithAShortChunk) {
  const std::vector<FrameNumber> frames = {0, 2, 4, 6, 8, 10, 12};
  const FrameSchedule schedule{frames, 3, 1};
  EXPECT_EQ(schedule.get_chunk_count(), 3);
  EXPECT_THAT(schedule.get_chunk_frames(0), ElementsAre(0, 2, 4));
  EXPECT_THAT(schedule.get_chunk_frames(2), ElementsAre(10, 12));
}

TEST(MinDuration, IsInSecondsAtHighRatesAndInFramesAtLowOnes) {
  EXPECT_EQ((MinDuration{0.1, 3}).to_frame_count(1.0 / 240), 24);
  EXPECT_EQ((MinDuration{0.1, 3}).to_frame_count(0.5), 3);
}

}  // namespace
}  // namespace fanpose::test
