#include "fanpose/detection/single_view_tracker.h"

#include "fanpose/render/ray_caster.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(SingleViewTracker, FollowsAPersonWithoutACamera) {
  SKIP_WITHOUT_NETWORKS();
  const Scene scene;
  const Camera& camera = scene.cameras[0];
  const RayCaster caster(camera, scene.room);
  // A static instance would outlive the inference runtime.
  const Models models(default_settings());
  SingleViewTracker tracker(models.get_part_detector(false));
  for (const double seconds : {1.0, 1.1, 1.2}) {
    const std::vector<Pose2D> poses =
        tracker.track({seconds, caster.render(scene.walker.shapes(seconds), false)});
    ASSERT_EQ(poses.size(), 1) << seconds;
    EXPECT_LT((poses[0][0].pixel() - camera.project(scene.walker.pose(seconds)[0].value()).value()).norm(),
              12)
        << seconds;
  }
  EXPECT_THAT(tracker.track({1.3, caster.render({}, false)}), IsEmpty());
}

}  // namespace
}  // namespace fanpose::test
