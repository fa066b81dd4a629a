#include "fanpose/render/overlay.h"

#include "fanpose/render/ray_caster.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(Overlay, SidesDifferInColourAndUnseenPartsAreHollow) {
  const Scene scene;
  FrameResult result{0, {scene.make_result(scene.walker.pose(0))}};
  const Overlay overlay(scene.cameras, default_skeleton(), {});
  const auto colour_at = [&](const std::string& joint) {
    const cv::Mat picture =
        overlay.draw(result, std::vector<cv::Mat>(4, cv::Mat(480, 640, CV_8UC3, cv::Scalar::all(128))), {},
                     std::vector<Heatmap>(4));
    const cv::Rect place = overlay.place_of(3);
    const Vector2d pixel =
        result.people[0].views[3].parts[default_skeleton().find(joint).value()].guess.value() * place.width /
        640;
    return picture.at<cv::Vec3b>(place.y + cvRound(pixel.y()), place.x + cvRound(pixel.x()));
  };
  EXPECT_EQ(colour_at("l_ankle"), cv::Vec3b(0, 159, 230));
  EXPECT_EQ(colour_at("r_ankle"), cv::Vec3b(233, 180, 86));
  result.people[0].views[3].parts[default_skeleton().find("r_ankle").value()].selected_index.reset();
  EXPECT_EQ(colour_at("r_ankle"), cv::Vec3b(20, 20, 20));
}

TEST(RayCaster, DrawsABallWhereTheCameraProjectsIt) {
  const Camera camera = Scene().cameras[0];
  const Vector2d pixel(590.3, 60.7);
  const Ray ray = camera.ray_through(pixel).value();
  const std::vector ball = {
      Shape::ellipsoid(ray.origin + 3000 * ray.direction, 25 * Matrix3d::Identity(), Colour::Constant(9))};
  std::vector<cv::Point> lit;
  cv::findNonZero(RayCaster(camera, {}).render(ball, true) > 127, lit);
  EXPECT_NEAR(cv::mean(lit)[0], pixel.x(), 0.2);
  EXPECT_NEAR(cv::mean(lit)[1], pixel.y(), 0.2);
}

TEST(Walker, HasTheDefaultSkeletonsJointsAndRigidBones) {
  EXPECT_EQ(Walker::joint_names(), default_skeleton().names());
  const Scene scene;
  const auto length = [&](double seconds, int joint) {
    const Pose pose = scene.walker.pose(seconds);
    return (pose[joint].value() - pose[default_skeleton().joints[joint].parent].value()).norm();
  };
  for (int joint = 1; joint < 15; ++joint) EXPECT_NEAR(length(0, joint), length(0.37, joint), 1e-6);
}

TEST(Overlay, DrawsABorrowedPointAsNotSeen) {
  const Scene scene;
  const Overlay overlay(scene.cameras, default_skeleton(), {});
  const auto picture_of = [&](const PersonResult& person) {
    return overlay.draw({0, {person}}, std::vector<cv::Mat>(4), {}, std::vector<Heatmap>(4));
  };
  PersonResult borrower = scene.make_result(scene.walker.pose(0));
  PersonResult unseen = borrower;
  borrower.views[0].parts[4].candidates[0].is_synthetic = true;
  unseen.views[0].parts[4].selected_index.reset();
  EXPECT_EQ(cv::norm(picture_of(borrower), picture_of(unseen)), 0);
}

}  // namespace
}  // namespace fanpose::test
