#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/keypoints/keypoint_format.h"
#include "fanpose/io/recording/open_recording.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

std::unique_ptr<KeypointSource> open_keypoints(const std::vector<fs::path>& files) {
  const KeypointFormat* format = detect_keypoint_format(files.at(0));
  if (format == nullptr) throw std::runtime_error("the format is not detected");
  return format->open_source(files);
}

TEST(DeepLabCut, ReadsTablesHoweverTheyWereSaved) {
  const std::string clean =
      "scorer,a,a,a,a,a,a\nbodyparts,hip,hip,hip,toe,toe,toe\ncoords,x,y,likelihood,x,y,likelihood\n7,1010.5,"
      "2,0.25,,,\n";
  for (const std::string& text :
       {clean, "\xEF\xBB\xBFTrial 3\r\n\r\n" + replace_all(clean, "\n", "\r\n,,,\r\n"),
        replace_all(replace_all(clean, ",", ";"), ".", ","),
        replace_all(replace_all(clean, "coords,x", "Coords,X"), ",,,", ",NaN,nan,0"),
        replace_all(replace_all(clean, "hip,hip,hip", "hip,,"), ",", "\t"),
        replace_all(clean, "\n7", "\nlabeled-data/v2/img007.png")}) {
    const std::unique_ptr<KeypointSource> source = open_keypoints({ScratchFolder().write("a.csv", text)});
    EXPECT_THAT(source->get_point_names(), ElementsAre("hip", "toe")) << text;
    EXPECT_EQ(list_of(source->read(7).people.at(0)), "1010.5,2,0.25,0,0,0") << text;
  }
  const auto reading = [&](const std::string& text) {
    return [text] { open_keypoints({ScratchFolder().write("a.csv", text)}); };
  };
  EXPECT_THAT(reading(clean + "7,1,2,1"), throws_input_error("line 5", "second row"));
  EXPECT_THAT(reading(clean + "8,1,two,1"), throws_input_error("line 5", "'two'"));
  EXPECT_THAT(reading(replace_all(clean, "likelihood", "z")), throws_input_error("3D"));
}

TEST(CocoResults, GroupsPeopleByTheFrameInTheirImagesName) {
  const std::unique_ptr<KeypointSource> source = open_keypoints({ScratchFolder().write(
      "a.json",
      R"([{"image_id": "10_cam2.jpg", "keypoints": [1, 2, 3.5]}, {"image_id": "9_cam2.jpg", "keypoints": [5, 6, 0.5]}, {"image_id": "10_cam2.jpg", "keypoints": [3, 4, 1]}])")});
  EXPECT_THAT(source->get_frames(), ElementsAre(9, 10));
  EXPECT_EQ(source->read(10).people.size(), 2);
  EXPECT_EQ(list_of(source->read(10).people[0]), "1,2,1");
}

TEST(OpenPose, TakesNanForAGapAndPeaksWithoutPeople) {
  ScratchFolder folder;
  folder.write(
      "a_1.json",
      R"({"people": [{"pose_keypoints_2d": [NaN, NaN, NaN, 3, "4", 0.5]}, {"pose_keypoints_2d": []}]})");
  folder.write("a_2.json", R"({"people": [], "part_candidates": [{"1": [1, 2, 0.25, 3, 4, 0.5], "0": []}]})");
  const std::unique_ptr<KeypointSource> source = open_keypoints({folder / "a_1.json", folder / "a_2.json"});
  for (const FrameNumber frame : {1, 2}) {
    ASSERT_EQ(source->read(frame).people.size(), 1);
    EXPECT_EQ(list_of(source->read(frame).people[0]), "0,0,0,3,4,0.5");
  }
  EXPECT_EQ(source->read(2).peaks.at(1).size(), 2);
}

class KeypointLayouts : public ::testing::Test {
 protected:
  /// All cameras in one folder, as OpenPose leaves them.
  Capture open(const std::function<Pose2D(const Pose2D&)>& points, const std::string& named = "") {
    const DetectionsByView views = project_keypoints(scene_, make_walk_generator(scene_), 3);
    for (size_t view = 0; view < views.size(); ++view) {
      const Camera& camera = scene_.cameras[view];
      folder_.write(camera.name + ".cal", format_cal(camera));
      for (const auto& [frame, figures] : views[view]) {
        folder_.write(
            fmt::format("json/{}_{:012}_keypoints.json", camera.name, frame),
            fmt::format(R"({{"people": [{{"pose_keypoints_2d": [{}]}}]}})", list_of(points(figures[0]))));
      }
    }
    return open_recording(folder_.path(), {.keypoint_layout = named}).capture;
  }

  Scene scene_{1, 2};
  ScratchFolder folder_;
};

TEST_F(KeypointLayouts, AreToldByNumberAndShape) {
  for (const std::string layout : {"COCO_17", "H36M_17", "COCO_18", "BODY_25", "BODY_25B", "HALPE_26"}) {
    EXPECT_EQ(open([&](const Pose2D& joints) { return in_layout(joints, layout); }).views[1].keypoint_layout,
              layout);
  }
}

TEST_F(KeypointLayouts, AreNeverGuessed) {
  const auto faceless = [](const Pose2D& joints) {
    Pose2D points = in_layout(joints, "BODY_25");
    for (const int point : {0, 1, 2, 3, 4, 15, 16, 17, 18}) points[point] = {};
    return points;
  };
  EXPECT_THAT([&] { open(faceless); }, throws_input_error("BODY_25B", "--keypoint-layout"));
  EXPECT_EQ(open(faceless, "body25").views[0].keypoint_layout, "BODY_25");
  EXPECT_THAT([&] { open(faceless, "COCO_17"); }, throws_input_error("25 points", "17"));
  EXPECT_THAT(open([](const Pose2D& joints) { return in_layout(joints, "BODY_25B"); }, "BODY_25").warnings[0],
              HasSubstr("shape of BODY_25B"));
  EXPECT_THAT([&] { open([](const Pose2D&) { return Pose2D(17, Keypoint{0.5, 0.5, 1}); }); },
              throws_input_error("from 0 to 1"));
}

}  // namespace
}  // namespace fanpose::test
