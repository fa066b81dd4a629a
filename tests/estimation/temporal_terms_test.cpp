#include "fanpose/estimation/temporal_terms.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(TemporalTerms, InterpolateAMissingCandidateToItsOwnTimestamp) {
  constexpr int kWrist = 4;
  const Scene scene(1, 2);
  PersonEstimate previous = scene.observe(scene.walker.pose(0), 1);
  PersonEstimate person = scene.observe(scene.walker.pose(0), 1.1);
  PersonEstimate next = scene.observe(scene.walker.pose(0), 1.4);
  previous.views[0].parts[kWrist].candidates[0].pixel = {100, 200};
  next.views[0].parts[kWrist].candidates[0].pixel = {140, 240};
  person.views[0].parts[kWrist] = {};

  add_interpolated_candidates(person, {&previous, &next}, scene.cameras, default_settings().estimator.graph);
  const std::vector<Candidate>& candidates = person.views[0].parts[kWrist].candidates;
  ASSERT_EQ(candidates.size(), 1);
  EXPECT_TRUE(candidates[0].is_synthetic);
  EXPECT_LT((candidates[0].pixel - Vector2d(110, 210)).norm(), 1e-6);
}

}  // namespace
}  // namespace fanpose::test
