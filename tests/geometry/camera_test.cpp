#include "fanpose/geometry/camera.h"

#include <opencv2/calib3d.hpp>

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

Vector2d project_with_opencv(const Camera& camera, const Vector3d& point) {
  const cv::Matx33d intrinsics = cv::Matx33d(camera.intrinsics.data()).t();
  cv::Vec3d rotation;
  cv::Rodrigues(cv::Matx33d(camera.rotation.data()).t(), rotation);
  const cv::Vec3d translation(camera.translation.data());
  const std::vector points = {cv::Vec3d(point.data())};
  std::vector<cv::Vec2d> pixels;
  if (camera.lens.fisheye) {
    cv::fisheye::projectPoints(points, pixels, rotation, translation, intrinsics,
                               cv::Vec4d(camera.lens.coefficients.data()));
  } else {
    cv::projectPoints(points, rotation, translation, intrinsics, camera.lens.coefficients, pixels);
  }
  return Vector2d(pixels[0].val);
}

TEST(Camera, ProjectsAsOpenCvDoesAndFindsTheRayBack) {
  Scene scene;
  Camera camera = scene.cameras[0];
  for (const Lens& lens :
       {Lens{{-0.32, 0.14, 0.003, -0.002, 0.01}}, Lens{{0.5, 0.1, 0.001, 0.002, 0.02, 0.8, 0.2, 0.03}},
        Lens{{0.05, -0.02, 0.01, -0.003}, true}}) {
    camera.lens = lens;
    for (int trial = 0; trial < 100; ++trial) {
      const Vector3d point{scene.random.uniform(-1500, 1500), scene.random.uniform(-1500, 1500),
                           scene.random.uniform(0, 2000)};
      const Vector2d pixel = camera.project(point).value();
      EXPECT_LT((pixel - project_with_opencv(camera, point)).norm(), 1e-6);
      EXPECT_LT(camera.ray_through(pixel).value().compute_distance(point), 1e-5);
    }
  }
}

TEST(Camera, SeesNothingBehindItOrWhereTheLensFoldsBack) {
  const Camera camera{.lens = {{-0.3}}};
  EXPECT_FALSE(camera.project({0, 0, -1}));
  EXPECT_TRUE(camera.project({1, 0, 1}));
  EXPECT_FALSE(camera.project({1.8, 0, 1}));
  EXPECT_FALSE(camera.ray_through({0.8, 0}));
}

}  // namespace
}  // namespace fanpose::test
