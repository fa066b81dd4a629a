#include "fanpose/association/subject.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

PersonSnapshot make_snapshot(const Vector3d& colour, FrameNumber frame, double x, double visibility_score) {
  return {frame,
          static_cast<double>(frame) / 30,
          {{x, 0, 0}, {0, 0, 1}, 1.75},
          ColorDescriptor(15, colour),
          visibility_score};
}

const Vector3d kRed(0.1, 0.1, 0.7);
const Vector3d kBlue(0.7, 0.2, 0.1);

TEST(Subject, HasTheHighestTotalVisibility) {
  const std::vector<std::vector<PersonSnapshot>> frames = {
      {make_snapshot(kBlue, 0, 2, 3), make_snapshot(kRed, 0, 0, 2)},
      {make_snapshot(1.2 * kRed, 50, 1, 2)},
      {}};
  const Subject subject = Subject::select(frames).value();
  EXPECT_EQ(subject.get_snapshots().size(), 2);
  EXPECT_TRUE(subject.is_bystander(ColorDescriptor(15, kBlue)));
  EXPECT_EQ(subject.compute_similarity(make_snapshot(kBlue, 60, 1, 9), nullptr), 0);
  EXPECT_GT(subject.compute_similarity(make_snapshot(0.8 * kRed, 60, 3, 1), nullptr), 0);
}

TEST(Subject, PrefersTheNearerOfTwoPeopleWithEqualColors) {
  const std::vector<std::vector<PersonSnapshot>> frames = {
      {make_snapshot(kRed, 0, 0, 2), make_snapshot(kRed, 0, 2, 1.8)}};
  const Subject subject = Subject::select(frames).value();
  EXPECT_FALSE(subject.is_bystander(ColorDescriptor(15, kRed)));
  EXPECT_GT(subject.compute_similarity(make_snapshot(kRed, 5, 0.1, 1.5), nullptr),
            subject.compute_similarity(make_snapshot(kRed, 5, 2, 2), nullptr));
}

TEST(Subject, AnEmptyRecordingHasNone) {
  EXPECT_FALSE(Subject::select(std::vector<std::vector<PersonSnapshot>>(3)));
}

}  // namespace
}  // namespace fanpose::test
