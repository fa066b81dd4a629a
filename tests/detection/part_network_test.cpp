#include "fanpose/detection/part_network.h"

#include <opencv2/imgproc.hpp>

#include "fanpose/io/models/network_card_yaml.h"
#include "fanpose/pipeline/models.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

class CardedNetwork : public ::testing::Test {
 protected:
  /// The networks in tests/detection/networks take the red, green and blue spots for three points.
  ViewObservation find_spots(const std::string& network, const std::string& entries,
                             const std::string& points = "[LeftKnee, RightKnee, MidHip]") {
    cv::Mat3b image(480, 640);
    image.forEach([&](cv::Vec3b& colour, const int* place) {
      for (int spot = 0; spot < 3; ++spot)
        colour[2 - spot] = cv::saturate_cast<uchar>(
            240 * std::exp(-(Vector2d(place[1], place[0]) - spots_[spot]).squaredNorm() / 400));
    });
    const std::string text =
        fmt::format("part_network: {}\npoints: {}\n{}",
                    source_path("tests/detection/networks/" + network).string(), points, entries);
    const NetworkCard card = load_network_card(ScratchFolder().write("card.yaml", text), default_skeleton());
    return {.parts = extract_heatmap_candidates(
                PartNetwork(card, {}).run(image, {{320, 240}, {40, -150}}),
                [](const Vector2d&) { return true; }, card.parts, default_skeleton(),
                default_settings().candidates)};
  }

  void expect_at(const ViewObservation& view, const char* joint, int spot) {
    const Candidate& best = view.parts[default_skeleton().find(joint).value()].candidates.at(0);
    EXPECT_LT((best.pixel - spots_[spot]).norm(), 0.5) << joint;
    EXPECT_NEAR(best.score, 0.9, 0.15) << joint;
  }

  std::array<Vector2d, 3> spots_ = {Vector2d(270.3, 301), Vector2d(350, 290.7), Vector2d(333, 170)};
};

TEST_F(CardedNetwork, FindsPeaksOfHeatmapsAndOfSimCC) {
  for (const ViewObservation& view :
       {find_spots("heatmaps.onnx",
                   "outputs: heatmaps\nalignment: centres\ninput: {mean: [0, 0, 0], std: [255, 255, 255]}"),
        find_spots(
            "simcc.onnx",
            "outputs: SimCC\noutput_names: [y, x]\ninput: {mean: [0, 0, 0], std: [0.99, 0.99, 0.99]}")}) {
    expect_at(view, "l_knee", 0);
    expect_at(view, "r_knee", 1);
    expect_at(view, "pelvis", 2);
  }
  expect_at(
      find_spots("simcc.onnx", "outputs: simcc\ninput: {mean: [0, 0, 0], std: [255, 255, 255], order: bgr}"),
      "l_knee", 2);
}

TEST_F(CardedNetwork, NamesWhatDoesNotFitItsCard) {
  const std::string input = "\ninput: {mean: [0, 0, 0], std: [255, 255, 255]";
  EXPECT_THAT([&] { find_spots("simcc.onnx", "outputs: heatmaps" + input + "}"); },
              throws_input_error("simcc.onnx", "shapes"));
  EXPECT_THAT([&] { find_spots("simcc.onnx", "outputs: simcc" + input + "}", "COCO_17"); },
              throws_input_error("17 points"));
  EXPECT_THAT([&] { find_spots("simcc.onnx", "outputs: simcc" + input + ", size: [192, 256]}"); },
              throws_input_error("128,96"));
  EXPECT_THAT([&] { find_spots("simcc.onnx", "outputs: simcc\noutput_names: [a, b]" + input + "}"); },
              throws_input_error("no output 'a'", "x, y"));
}

// The sanitizers' preset leaves this out: OpenVINO loses 8 bytes when it tries all its readers on a file.
TEST_F(CardedNetwork, RefusesAFileThatIsNoNetwork) {
  EXPECT_THAT(
      [&] { find_spots("make.py", "outputs: simcc\ninput: {mean: [0, 0, 0], std: [255, 255, 255]}"); },
      throws_input_error("not an ONNX"));
}

}  // namespace
}  // namespace fanpose::test
