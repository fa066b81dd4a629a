#include "fanpose/io/calibration/calibration.h"

#include "fanpose/io/recording/find_calibration.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

const std::string kToml = R"([cam_0]
name = "left"
size = [ 640.0, 480.0,]
matrix = [ [ 800, 0, 320.5], [ 0, 810.0, 240], [ 0, 0, 1]]
distortions = [ -0.1, 0.02, 0.001, 0.002]
rotation = [ 0, 0, 1.5707963267948966]
translation = [ 0.1, 0.2, 3]
fisheye = false

[metadata]
error = 0.3
)";

TEST(Calibration, ReadsTomlHoweverItWasSaved) {
  ScratchFolder folder;
  folder.write("Config.toml", "[project]\n# the camera matrix\nfps = 60\n");
  for (const std::string& text :
       {kToml, "\xEF\xBB\xBF" + replace_all(kToml, "\n", "\r\n"), replace_all(kToml, "matrix", "Matrix"),
        replace_all(kToml, "[ 0, 0, 1.5707963267948966]", "[[0, -1, 0], [1, 0, 0], [0, 0, 1]]")}) {
    folder.write("rig/Cameras.TOML", text);
    const std::vector<Camera> cameras = read_calibration(folder.path()).cameras;
    ASSERT_EQ(cameras.size(), 1);
    EXPECT_EQ(cameras[0].name, "left");
    EXPECT_EQ(cameras[0].width_px, 640);
    EXPECT_EQ(cameras[0].intrinsics(0, 2), 320.5);
    EXPECT_EQ(cameras[0].lens.coefficients[3], 0.002);
    EXPECT_LT((cameras[0].centre() - Vector3d(-0.2, 0.1, -3)).norm(), 1e-12);
  }
}

TEST(Calibration, NamesTheFaultInAToml) {
  ScratchFolder folder;
  const auto reading = [&](std::string_view from, std::string_view to) {
    return
        [file = folder.write("calibration.toml", replace_all(kToml, from, to))] { read_calibration(file); };
  };
  EXPECT_THAT(reading("0.1, 0.2, 3", "0.1, 0.2"), throws_input_error("line 7", "'translation' must be 3"));
  EXPECT_THAT(reading("0.1, 0.2, 3", "nan, 0.2, 3"), throws_input_error("line 7", "finite"));
  EXPECT_THAT(reading("rotation", "rot"), throws_input_error("no 'rotation'"));
  EXPECT_THAT(reading("800", "-800"), throws_input_error("camera left", "focal"));
  EXPECT_THAT(reading("= false", "= \"true\""), throws_input_error("line 8", "fisheye"));
  EXPECT_THAT(reading("= false", "= "), throws_input_error("line 8", "TOML"));
}

TEST(Calibration, ReadsCalFilesHoweverTheyWereSaved) {
  ScratchFolder folder;
  Camera camera = Scene().cameras[0];
  camera.intrinsics(0, 1) = 2;
  const std::string clean = format_cal(camera);
  const Vector3d point(500, -300, 1400);
  for (const std::string& text : {clean, replace_all(clean, "\n", "\r\n\r\n"), replace_all(clean, ".", ","),
                                  replace_all(clean, "\n", " "), clean + "1\n2\n3"}) {
    EXPECT_LT((read_cal(folder.write("C1.cal", text)).project(point).value() - camera.project(point).value())
                  .norm(),
              1e-5);
  }
  EXPECT_THAT([&] { read_cal(folder.write("C1.cal", clean + "1")); },
              throws_input_error("C1.cal", "23 numbers"));
  EXPECT_THAT([&] { read_cal(folder.write("C1.cal", "1\n2\nthree")); },
              throws_input_error("line 3", "three"));
}

TEST(Calibration, DoesNotChooseBetweenTwo) {
  ScratchFolder folder;
  EXPECT_THAT([&] { read_calibration(folder.path()); }, throws_input_error("no calibration"));
  folder.write("monday.toml", kToml);
  folder.write("tuesday.toml", replace_all(kToml, "800", "801"));
  EXPECT_THAT([&] { read_calibration(folder.path()); },
              throws_input_error("monday", "tuesday", "--calibration"));
}

}  // namespace
}  // namespace fanpose::test
