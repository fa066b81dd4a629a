#include "fanpose/detection/crop.h"

#include <opencv2/imgproc.hpp>

#include "fanpose/detection/search_windows.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(Crop, ShowsEachPixelWhereItSaysAtAnyTurnAndScale) {
  for (const Vector2d& to_top : {Vector2d(0, -100), Vector2d(300, 200), Vector2d(-700, 500)}) {
    const Crop crop{{611.3, 502.8}, to_top};
    const Vector2d spot = crop.to_image_pixel({0.375, 0.625});
    cv::Mat image = cv::Mat::zeros(1001, 1203, CV_8U);
    cv::circle(image, {cvRound(spot.x() * 256), cvRound(spot.y() * 256)}, cvRound(crop.side() * 10), 255,
               cv::FILLED, cv::LINE_AA, 8);
    const cv::Moments moments = cv::moments(warp_crop(image, crop, 256));
    EXPECT_NEAR(moments.m10 / moments.m00, 96, 0.2);
    EXPECT_NEAR(moments.m01 / moments.m00, 160, 0.2);
  }
}

TEST(Crop, HoldsTheWholeBodyUprightInARolledCamera) {
  const Scene scene;
  Camera camera = scene.cameras[0];
  const Eigen::AngleAxisd roll(2, Vector3d::UnitZ());
  camera.rotation = roll * camera.rotation;
  camera.translation = roll * camera.translation;
  const Pose pose = scene.walker.pose(0);
  BodyHypothesis body = fit_body_hypothesis(pose, default_skeleton()).value();
  const Crop crop = compute_crop(body, camera).value();
  EXPECT_LT((camera.project(pose.back().value()).value() - crop.to_image_pixel({0.5, 0.14})).norm(),
            0.04 * crop.side());
  body.centre = 2 * camera.centre();
  EXPECT_FALSE(compute_crop(body, camera));
}

TEST(ChangeDetector, OnlyWhatChangedIsSearchedAgain) {
  cv::Mat image(480, 640, CV_8UC3, cv::Scalar::all(100));
  const Crop left{{100, 240}, {0, -100}};
  const Crop right{{540, 240}, {0, -100}};
  ChangeDetector searched;
  searched.update(image);
  EXPECT_TRUE(searched.has_changed(left));
  image(cv::Rect(520, 200, 30, 80)) = 0;
  searched.update(image);
  EXPECT_FALSE(searched.has_changed(left));
  EXPECT_TRUE(searched.has_changed(right));
}

}  // namespace
}  // namespace fanpose::test
