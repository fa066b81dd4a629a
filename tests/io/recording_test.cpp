#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/io/recording/open_recording.h"
#include "fanpose/io/recording/recording_files.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

class OpenRecording : public ::testing::Test {
 protected:
  void add_camera(const std::string& name) {
    toml_ += fmt::format(
        "[{}]\nsize = [640, 480]\nmatrix = [[700, 0, 320], [0, 700, 240], [0, 0, 1]]\ndistortions = [0, 0, "
        "0, 0]\n"
        "rotation = [0, 0, 0]\ntranslation = [{}, 0, 4]\n",
        name, toml_.size());
    folder_.write("calibration/rig.toml", toml_);
  }

  void add_images(const std::vector<fs::path>& files, cv::Size size = {640, 480}) {
    for (const fs::path& file : files) write_image(folder_ / file, cv::Mat::zeros(size, CV_8U));
  }

  void SetUp() override {
    add_camera("cam_10");
    add_camera("cam_2");
    add_images({"images/Cam2/im7.png", "images/Cam2/im10.PNG", "images/cam10/0007_cam10.bmp",
                "images/cam10/0010_cam10.bmp"});
  }

  Recording open(const RecordingChoice& choice = {}) { return open_recording(folder_.path(), choice); }

  ScratchFolder folder_;
  std::string toml_;
};

TEST_F(OpenRecording, PairsByNameAndNumberAndIgnoresClutter) {
  folder_.write("images/Cam2/._im8.png", "a resource fork");
  add_images({"images/Cam2/background.png", "calibration/intrinsics/cam2/1.png", "old/overlays/000007.png"});
  folder_.write("old/run.yaml", "");
  folder_.write("old/poses.csv", "");
  const Recording recording = open();
  EXPECT_THAT(recording.timeline.frames, ElementsAre(7, 10));
  EXPECT_EQ(recording.rig.cameras[0].name, "cam_2");
  EXPECT_EQ(recording.capture.views[0].location.path, folder_ / "images/Cam2");
  EXPECT_EQ(recording.capture.views[1].location.path, folder_ / "images/cam10");
  EXPECT_THAT(recording.capture.warnings, IsEmpty());
  EXPECT_THAT(open({.frames = FrameRange::parse("8:")}).timeline.frames, ElementsAre(10));
}

TEST_F(OpenRecording, ACameraWithoutCalibrationIsAnErrorUnlessLeftOut) {
  add_images({"images/cam3/7.png"});
  EXPECT_THAT([&] { open(); }, throws_input_error("cam3", "no calibration"));
  EXPECT_EQ(open({.cameras = {"CAM2", "cam10"}}).rig.cameras.size(), 2);
  EXPECT_THAT([&] { open({.cameras = {"cam2"}}); }, throws_input_error("at least two views"));
  EXPECT_THAT([&] { open({.cameras = {"cam2", "cam9"}}); }, throws_input_error("no camera cam9"));
}

TEST_F(OpenRecording, WarnsOfACameraWithoutFootageAndOfGaps) {
  add_camera("cam_3");
  add_images({"images/Cam2/im11.png"});
  const Recording recording = open();
  EXPECT_THAT(recording.capture.warnings, ElementsAre(HasSubstr("cam_3")));
  EXPECT_THAT(recording.describe_gaps().value(), HasSubstr("1 frames lack a view"));
  EXPECT_THAT(recording.timeline.frames, ElementsAre(7, 10));
}

TEST_F(OpenRecording, TakesAnImageAFewPixelsOffOrResized) {
  add_images({"images/Cam2/im7.png"}, {632, 480});
  EXPECT_EQ(open().rig.cameras[0].width_px, 632);
  add_images({"images/Cam2/im7.png"}, {320, 240});
  EXPECT_THAT(open().capture.warnings, ElementsAre(AllOf(HasSubstr("320x240"), HasSubstr("resized"))));
}

TEST_F(OpenRecording, NamesAnUnreadableOrDoubleFile) {
  for (const char* name : {"images/Cam2/im7.png", "images/Cam2/im10.PNG"})
    folder_.write(name, "not an image");
  EXPECT_THAT([&] { open(); }, throws_input_error("im10.PNG", "damaged"));
  add_images({"images/Cam2/im10.PNG", "images/Cam2/im007.jpg"});
  EXPECT_THAT([&] { open(); }, throws_input_error("im007.jpg", "im7.png", "both frame 7"));
  fs::remove_all(folder_ / "images/Cam2");
  folder_.write("cam2.mp4", "not a video");
  EXPECT_THAT([&] { open(); }, throws_input_error("cam2.mp4", "cannot be read as a video"));
  add_camera("cam_3");
  add_images({"images/cam3/7.png"});
  EXPECT_THAT(open().capture.warnings, ElementsAre(HasSubstr("camera cam_2 is excluded")));
}

TEST_F(OpenRecording, TakesOneOfSeveralTakesAndAProjectsCalibration) {
  add_images(
      {"trial/walk_cam2/1.png", "trial/walk_cam10/1.png", "trial/run_cam2/5.png", "trial/run_cam10/5.png"});
  EXPECT_THAT([&] { open_recording(folder_ / "trial", {}); }, throws_input_error("matches both", "--take"));
  EXPECT_THAT(open_recording(folder_ / "trial", {.take = "Run"}).timeline.frames, ElementsAre(5));
}

TEST_F(OpenRecording, ACaptureOpensAndReadsWithoutACalibration) {
  fs::remove_all(folder_ / "calibration");
  EXPECT_THAT([&] { open(); }, throws_input_error("has no calibration"));

  const Capture capture =
      open_capture(find_capture(folder_.path(), find_known_files(folder_.path()), {}), "");
  ASSERT_EQ(capture.views.size(), 2);
  EXPECT_EQ(capture.views[0].name, "Cam2");
  EXPECT_EQ(capture.views[1].image_size, cv::Size(640, 480));
  const Timeline timeline = build_timeline(capture.list_view_frames(), {}, 50);
  const MultiViewFrame frame = MultiViewReader(capture, timeline.clock).read(10);
  EXPECT_EQ(frame.views[1].timestamp_seconds, 0.2);
  EXPECT_EQ(frame.views[1].image.size(), cv::Size(640, 480));
}

TEST_F(OpenRecording, TimeOffsetsGiveANewRecordingWhoseViewsShareTimestamps) {
  const Recording original = open({.frame_rate_hz = 10});
  const Recording shifted = apply_time_offsets(original, std::vector<FrameNumber>{0, 3});
  EXPECT_THAT(original.timeline.frames, ElementsAre(7, 10));
  EXPECT_THAT(shifted.timeline.frames, ElementsAre(7));
  const MultiViewFrame frame = MultiViewReader(shifted.capture, shifted.timeline.clock).read(7);
  EXPECT_EQ(frame.views[1].timestamp_seconds, 0.7);
  EXPECT_FALSE(frame.views[1].image.empty());
}

TEST(FrameRange, IncludesBothEnds) {
  EXPECT_EQ(FrameRange::parse("10:20:5"), (FrameRange{10, 20, 5}));
  EXPECT_EQ(FrameRange::parse("7"), (FrameRange{7, 7, 1}));
  EXPECT_TRUE(FrameRange::parse(":20:5").contains(20));
  EXPECT_FALSE(FrameRange::parse("1::5").contains(20));
  for (const char* text : {"", "a", "5:2", "1:2:0", "1-5", "1:2:3:4"})
    EXPECT_THAT([&] { FrameRange::parse(text); }, throws_input_error("--frames")) << text;
}

}  // namespace
}  // namespace fanpose::test
