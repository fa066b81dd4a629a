#include "fanpose/scene/point_sequence.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(PointSequence, FindsFramesThatAreMicrosecondTimestamps) {
  constexpr FrameNumber kFirst = 1'800'000'000'000'001;
  std::vector<PointSequence> people(2, {{"point"}, 30});
  people[0].append_frame(kFirst, {Vector3d(1, 0, 0)});
  people[0].append_frame(kFirst + 2, {Vector3d(2, 0, 0)});
  people[1].append_frame(kFirst + 2, {Vector3d(3, 0, 0)});

  EXPECT_THAT(list_frames(people), ElementsAre(kFirst, kFirst + 2));
  EXPECT_THAT(find_poses(people, kFirst + 1), IsEmpty());
  EXPECT_EQ(find_poses(people, kFirst), (std::map<int, Pose>{{0, {Vector3d(1, 0, 0)}}}));
  EXPECT_EQ(find_poses(people, kFirst + 2).at(1), Pose{Vector3d(3, 0, 0)});
}

}  // namespace
}  // namespace fanpose::test
