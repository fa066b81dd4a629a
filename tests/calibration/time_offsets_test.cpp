#include "fanpose/calibration/time_offsets.h"

#include "support/keypoints.h"

namespace fanpose::test {
namespace {

/// Each view's frame f shows the walker at the time of frame f - `frame_offsets[view]`.
DetectionsByView project_with_offsets(const Scene& scene, const std::vector<int>& frame_offsets) {
  DetectionsByView detections;
  for (const int offset : frame_offsets) {
    const PoseGenerator walk = [&](int frame) { return make_walk_generator(scene)(frame - offset); };
    detections.push_back(project_keypoints(scene, walk, 240, 3)[detections.size()]);
  }
  return detections;
}

TEST(TimeOffsets, AreRelativeToTheLargestSynchronizedGroup) {
  const Scene scene(4, 5);
  EXPECT_THAT(estimate_time_offsets(project_with_offsets(scene, {-17, 3, 3, 43, 3}), scene.cameras,
                                    default_skeleton()),
              ElementsAre(-20, 0, 0, 40, 0));
}

TEST(TimeOffsets, AreInFramesWhenOnlyEverySecondFrameIsDetected) {
  const Scene scene(5, 3);
  DetectionsByView detections = project_with_offsets(scene, {0, 8, 0});
  for (auto& view : detections) std::erase_if(view, [](const auto& entry) { return entry.first % 2 != 0; });
  EXPECT_EQ(compute_frame_stride(detections), 2);
  EXPECT_THAT(estimate_time_offsets(detections, scene.cameras, default_skeleton()), ElementsAre(0, 8, 0));
  EXPECT_EQ(sample_detections(detections, std::vector<FrameNumber>{0, 3, 0}, 1000).at(0)[1],
            &detections[1].at(4));
}

TEST(TimeOffsets, AreZeroWithoutMotion) {
  const Scene scene(6, 3);
  const DetectionsByView detections =
      project_keypoints(scene, [&](int) { return make_walk_generator(scene)(0); }, 200, 3);
  EXPECT_THAT(estimate_time_offsets(detections, scene.cameras, default_skeleton()), ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace fanpose::test
