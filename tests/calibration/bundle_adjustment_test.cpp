#include "fanpose/calibration/bundle_adjustment.h"

#include <numbers>

#include <Eigen/Geometry>

#include "fanpose/calibration/rig_residuals.h"
#include "fanpose/calibration/systematic_error.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

class BundleAdjustment : public ::testing::Test {
 protected:
  [[nodiscard]] RigResiduals compute_residuals() const {
    return {sample_detections(detections_, std::vector<FrameNumber>(4), 40), cameras_, default_skeleton()};
  }

  [[nodiscard]] double compute_angle_error_degrees(const Camera& camera, size_t view) const {
    return Eigen::AngleAxisd(camera.rotation * scene_.cameras[view].rotation.transpose()).angle() * 180 /
           std::numbers::pi;
  }

  Scene scene_{3, 4};
  DetectionsByView detections_ = project_keypoints(scene_, make_walk_generator(scene_), 200, 1);
  std::vector<Camera> cameras_ = scene_.cameras;
};

TEST_F(BundleAdjustment, RecoversARotationDespiteOutliersAndKeepsTheOtherParameters) {
  for (int frame = 0; frame < 200; ++frame) detections_[2][frame][0][frame % 15].y += 60;
  cameras_[2] = rotate_camera(cameras_[2], Vector3d(1, 2, 2) / 3, 4);
  const BundleAdjustmentSummary summary =
      optimize_camera_poses(cameras_, compute_residuals().collect_bearings(), {.variable_views = {2}});
  EXPECT_TRUE(summary.is_optimized);
  EXPECT_EQ(summary.point_count, 40 * 15);
  EXPECT_LT(compute_angle_error_degrees(summary.cameras[2], 2), 0.1);
  EXPECT_LT((summary.cameras[2].centre() - cameras_[2].centre()).norm(), 1e-6);
  EXPECT_EQ(summary.cameras[0].rotation, cameras_[0].rotation);
}

TEST_F(BundleAdjustment, RecoversAPosition) {
  cameras_[1].place_at(cameras_[1].centre() + Vector3d(200, -100, 150));
  const BundleAdjustmentSummary summary =
      optimize_camera_poses(cameras_, compute_residuals().collect_bearings(), {{1}, true});
  EXPECT_LT((summary.cameras[1].centre() - scene_.cameras[1].centre()).norm(), 10);
}

TEST_F(BundleAdjustment, ReturnsTheInitialCamerasWithoutPoints) {
  const BundleAdjustmentSummary summary = optimize_camera_poses(cameras_, {}, {{1}});
  EXPECT_FALSE(summary.is_optimized);
  EXPECT_EQ(summary.cameras[1].rotation, cameras_[1].rotation);
}

TEST_F(BundleAdjustment, SystematicErrorSeparatesNoiseFromEveryKindOfCameraMotion) {
  detections_ = project_keypoints(scene_, make_walk_generator(scene_), 200, 6);
  EXPECT_GT(estimate_unexplained_error_fraction(compute_residuals()), 0.9);
  for (int axis = 0; axis < 3; ++axis) {
    cameras_[0] = rotate_camera(scene_.cameras[0], Vector3d::Unit(axis), axis == 2 ? 15 : 3);
    EXPECT_LT(estimate_unexplained_error_fraction(compute_residuals()), 0.65) << axis;
    cameras_[0] = scene_.cameras[0];
    cameras_[0].translation[axis] += axis == 2 ? 1000 : 250;
    EXPECT_LT(estimate_unexplained_error_fraction(compute_residuals()), 0.65) << axis;
  }
}

}  // namespace
}  // namespace fanpose::test
