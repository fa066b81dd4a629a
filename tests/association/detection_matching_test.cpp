#include "fanpose/association/detection_matching.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(DetectionMatching, RanksTheHypothesisWithMostSupportFirst) {
  const Scene scene;
  const BodyHypothesis subject{{300, -200, 950}, {0, 0, 1}, 1750};
  const BodyHypothesis bystander{{-900, 1100, 950}, {0, 0, 1}, 1750};
  std::vector<std::vector<PersonDetection>> detections(4);
  const auto add = [&](size_t view, const BodyHypothesis& body, double score) {
    const Camera& camera = scene.cameras[view];
    detections[view].push_back(
        {camera.project(body.centre).value(),
         camera.project(body.centre + kEnclosingRadius * body.stature * body.up).value(), score});
  };
  for (const size_t view : {0, 1}) add(view, bystander, 0.99);
  for (const size_t view : {0, 1, 2, 3}) add(view, subject, 0.7);

  const std::vector<BodyHypothesis> found = match_detections(detections, scene.cameras);
  ASSERT_GE(found.size(), 2);
  EXPECT_LT((found[0].centre - subject.centre).norm(), 1);
  EXPECT_NEAR(found[0].stature, 1750, 100);
  EXPECT_EQ(
      std::ranges::count_if(found, [&](const BodyHypothesis& body) { return is_same_body(body, bystander); }),
      1);
}

}  // namespace
}  // namespace fanpose::test
