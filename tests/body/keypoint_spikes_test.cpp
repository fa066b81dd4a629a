#include "fanpose/body/keypoint_spikes.h"

#include <functional>

#include "support/files.h"

namespace fanpose::test {
namespace {

/// Ten points on a 400 px column that moves right at 20 px a frame. `get_offset_px` moves the first one
/// further.
std::vector<Pose2D> filter_column(const std::function<double(int frame)>& get_offset_px,
                                  size_t person_count = 1) {
  std::vector<KeypointFrame> frames(2 * kSpikeWindowRadius + 1);
  std::vector<const KeypointFrame*> window;
  for (int frame = -3; KeypointFrame& entry : frames) {
    for (size_t person = 0; person < person_count; ++person) {
      Pose2D& pose = entry.people.emplace_back();
      for (int point = 0; point < 10; ++point)
        pose.push_back(
            Keypoint::of(500 + 300.0 * person + 20 * frame + (point + person == 0 ? get_offset_px(frame) : 0),
                         100 + 44 * point, 0.9));
    }
    if (frame++ % 2 != 0) std::ranges::reverse(entry.people);
    window.push_back(&entry);
  }
  return suppress_spikes(window);
}

TEST(KeypointSpikes, GetALowScoreEvenBesideOtherSpikesAndPeople) {
  for (const size_t person_count : {1, 3}) {
    const std::vector<Pose2D> people =
        filter_column([](int frame) { return frame == 0   ? 40
                                             : frame == 1 ? -60
                                                          : 0; }, person_count);
    EXPECT_EQ(people[0][0].score, SpikeOptions().spike_score);
    EXPECT_EQ(people[0][0].x, 540);
    EXPECT_EQ(people[0][1].score, 0.9F);
    EXPECT_EQ(people.back().back().score, 0.9F);
  }
}

TEST(KeypointSpikes, AreNotAReversalOrAJab) {
  EXPECT_EQ(filter_column([](int frame) { return -50 * std::abs(frame); })[0][0].score, 0.9F);
  EXPECT_EQ(filter_column([](int frame) { return std::max(0, 100 - 50 * std::abs(frame)); })[0][0].score,
            0.9F);
}

}  // namespace
}  // namespace fanpose::test
