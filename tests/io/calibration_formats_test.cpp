#include "fanpose/io/recording/find_calibration.h"
#include "fanpose/io/recording/image_size.h"
#include "support/files.h"
#include "support/rig_formats.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

const Vector3d kPoint(700, -400, 1500);

TEST(CalibrationFormats, AllGiveTheSameProjectionsHoweverTheyWereSaved) {
  const std::vector<Camera> cameras = Scene(3, 11).cameras;
  for (const auto& [format, files] : rig_in_every_format(cameras)) {
    for (const bool from_windows : {false, true}) {
      ScratchFolder folder;
      for (const auto& [name, text] : files)
        folder.write("Labor 1 é/" + name,
                     from_windows
                         ? "\xEF\xBB\xBF" + replace_all(replace_all(text, "\r", ""), "\n", "\r\n\r\n")
                         : text);
      const Calibration read = read_calibration(folder.path());
      ASSERT_EQ(read.cameras.size(), cameras.size()) << format;
      for (size_t view = 0; view < cameras.size(); ++view) {
        Camera expected = cameras[view];
        if (format == "vicon") expected.lens = {};
        const double unit = expected.translation.norm() / read.cameras[view].translation.norm();
        EXPECT_NEAR(read.millimetres_per_unit.value_or(unit), unit, 1e-6) << format;
        EXPECT_LT(
            (read.cameras[view].project(kPoint / unit).value() - expected.project(kPoint).value()).norm(),
            1e-6)
            << format;
      }
    }
  }
}

TEST(CalibrationFormats, ReadsAStereoPairThatOpenCvWrote) {
  ScratchFolder folder;
  const cv::Matx33d matrix(700, 0, 320, 0, 700, 240, 0, 0, 1);
  const cv::Matx33d turn(0, 0, 1, 0, 1, 0, -1, 0, 0);
  for (const std::string extension : {".yml", ".xml"}) {
    cv::FileStorage lenses(folder / ("intrinsics" + extension), cv::FileStorage::WRITE);
    lenses << "M1" << matrix << "D1" << cv::Mat::zeros(1, 14, CV_64F) << "M2" << matrix << "D2"
           << cv::Vec4d(0.1, 0, 0, 0);
    lenses.release();
    EXPECT_THAT([&] { read_calibration(folder / ("intrinsics" + extension)); },
                throws_input_error("no pose"));
    cv::FileStorage pose(folder / ("extrinsics" + extension), cv::FileStorage::WRITE);
    pose << "R" << turn << "T" << cv::Vec3d(1, 2, 3) << "R1" << turn << "R2" << turn.t();
    pose.release();
    const std::vector<Camera> cameras = read_calibration(folder / ("intrinsics" + extension)).cameras;
    EXPECT_TRUE(cameras.at(0).rotation.isIdentity());
    EXPECT_EQ(cameras.at(1).centre(), Vector3d(3, -2, -1));
    EXPECT_EQ(cameras.at(1).lens.coefficients[0], 0.1);
    for (const char* name : {"intrinsics", "extrinsics"}) fs::remove(folder / (name + extension));
  }
}

TEST(CalibrationFormats, TurnsViconsLensRound) {
  ScratchFolder folder;
  const Camera camera =
      read_calibration(
          folder.write("a.xcp", R"(<Cameras><Camera DEVICEID="1" SENSOR_SIZE="2048 1080"><KeyFrames>
      <KeyFrame FOCAL_LENGTH="1700" PRINCIPAL_POINT="1000 540" POSITION="0 0 0" ORIENTATION="0 0 0 1"
      VICON_RADIAL2="Vicon3Parameter 1000 540 5e-8 -3e-15 0"/></KeyFrames></Camera></Cameras>)"))
          .cameras.at(0);
  const double ideal_px = 900 * (1 + 5e-8 * 900 * 900 - 3e-15 * std::pow(900, 4));
  EXPECT_NEAR(camera.project({ideal_px / 1700, 0, 1}).value().x(), 1900, 0.01);
}

TEST(CalibrationFormats, ReadsFisheyesAndLeavesOutUnplacedCameras) {
  ScratchFolder folder;
  folder.write("a/images.txt", "1 1 0 0 0 0 0 0 1 my cam.jpg\n");
  const Camera colmap =
      read_calibration(folder.write("a/cameras.txt", "1 OPENCV_FISHEYE 640 480 300 300 320 240 0.1 0 0 0.2"))
          .cameras.at(0);
  EXPECT_TRUE(colmap.lens.fisheye);
  EXPECT_EQ(colmap.name, "my cam");
  const std::string placed = rig_in_every_format(Scene(1, 2).cameras)["caliscope"]["camera_array.toml"];
  EXPECT_THAT(
      read_calibration(folder.write("c.toml", placed + "[cameras.3]\nrotation_count = 0\nmatrix = []\n"))
          .unused_cameras,
      ElementsAre("3"));
}

TEST(CalibrationFormats, AConvertedCopyWinsAndEqualCopiesAreOne) {
  ScratchFolder folder;
  auto formats = rig_in_every_format(Scene(1, 2).cameras);
  folder.write("lab.qca.txt", formats["qualisys"].begin()->second);
  folder.write("a.toml", formats["pose2sim"].begin()->second);
  folder.write("b.toml", formats["caliscope"].begin()->second);
  EXPECT_EQ(read_calibration(folder.path()).source, folder / "a.toml");
}

TEST(ImageSize, FollowsAResizedTurnedOrCroppedPicture) {
  const Camera original = Scene().cameras[0];
  const Vector2d pixel = original.project(kPoint).value();
  const auto seen_at = [&](cv::Size size, int turns, bool crops = false) {
    Camera camera = original;
    adopt_image_size(camera, size, turns, crops);
    return camera.project(kPoint).value();
  };
  EXPECT_TRUE(seen_at({320, 240}, 0).isApprox((pixel - Vector2d(0.5, 0.5)) / 2));
  EXPECT_TRUE(seen_at({480, 640}, 1).isApprox(Vector2d(479 - pixel.y(), pixel.x())));
  EXPECT_TRUE(seen_at({480, 640}, 3).isApprox(Vector2d(pixel.y(), 639 - pixel.x())));
  EXPECT_TRUE(seen_at({640, 480}, 1).isApprox(pixel));
  EXPECT_TRUE(seen_at({600, 480}, 0, true).isApprox(pixel - Vector2d(20, 0)));
  EXPECT_THAT([&] { seen_at({480, 640}, 0); }, throws_input_error("480x640", "640x480", "turned"));
  EXPECT_THAT([&] { seen_at({640, 360}, 0); }, throws_input_error("640x360", "another shape"));
}

}  // namespace
}  // namespace fanpose::test
