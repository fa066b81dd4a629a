#include "fanpose/detection/candidates.h"

#include "fanpose/pipeline/models.h"
#include "support/files.h"
#include "support/keypoints.h"

namespace fanpose::test {
namespace {

class Candidates : public ::testing::Test {
 protected:
  /// The crop is 256 px wide at the image's corner, so a cell is 4 px.
  void add_peak(int channel, const Vector2d& pixel, double score) {
    heatmaps_.try_emplace(channel, 64, 64, 0.0F).first->second.forEach([&](float& value, const int* cell) {
      value = std::max(
          value,
          static_cast<float>(score * std::exp(-(4 * Vector2d(cell[1], cell[0]) - pixel).squaredNorm() / 32)));
    });
  }

  std::vector<Candidate> of(const std::string& joint) {
    const NetworkCard card = load_network_card(default_settings().network_card, default_skeleton());
    const std::vector<PartObservation> parts = extract_heatmap_candidates(
        maps_, [](const Vector2d& pixel) { return pixel.x() < 200; }, card.parts, default_skeleton(),
        default_settings().candidates);
    return parts[default_skeleton().find(joint).value()].candidates;
  }

  std::map<int, cv::Mat1f> heatmaps_;
  PartMaps maps_{
      {{128, 128}, {0, -128}}, 1, [this](int channel) { return heatmaps_[channel]; }, {4, 0, 0, 0, 4, 0}};
};

MATCHER_P3(IsAt, x, y, is_mirrored, "") {
  return (arg.pixel - Vector2d(x, y)).norm() < 0.3 && arg.is_mirrored == is_mirrored;
}

TEST_F(Candidates, AreOwnPeaksThenTheOppositeSidesBetweenCells) {
  add_peak(23, {41, 102}, 0.3);
  add_peak(23, {121.5, 99}, 0.9);
  add_peak(24, {80, 100}, 0.8);
  EXPECT_THAT(of("l_hip"), ElementsAre(IsAt(121.5, 99, false), IsAt(41, 102, false), IsAt(80, 100, true)));
  EXPECT_THAT(of("pelvis"), ElementsAre(IsAt(100.75, 99.5, false), IsAt(60.5, 101, false)));
}

TEST_F(Candidates, OfAKeypointFileAreAPersonsOwnAndThenNobodysPeaksNearby) {
  const Skeleton& skeleton = default_skeleton();
  const Scene scene;
  KeypointFrame frame{project_keypoints(scene, make_walk_generator(scene), 1)[0][0],
                      std::vector<std::vector<Keypoint>>(15)};
  frame.people.emplace_back(frame.people[0])[4].x += 9;
  const Keypoint own = frame.people[0][4];
  frame.peaks[4] = {{own.x + 20, own.y, 1}, {own.x + 2000, own.y, 1}, own, frame.people[1][4]};
  const std::vector<PartObservation> parts = extract_keypoint_candidates(
      frame, 0, [](const Vector2d&) { return true; }, build_joint_regressors(skeleton, skeleton.names()),
      skeleton, default_settings().candidates);
  EXPECT_THAT(parts[4].candidates, ElementsAre(IsAt(own.x, own.y, false), IsAt(own.x + 20, own.y, false),
                                               IsAt(frame.people[0][7].x, frame.people[0][7].y, true)));
}

TEST_F(Candidates, NoneLieOutsideTheImage) {
  add_peak(15, {230, 100}, 0.9);
  EXPECT_THAT(of("l_wrist"), IsEmpty());
}

TEST_F(Candidates, NoneComeFromACropWithNobodyInIt) {
  add_peak(15, {100, 100}, 0.9);
  maps_.presence = 0.1;
  EXPECT_THAT(of("l_wrist"), IsEmpty());
}

}  // namespace
}  // namespace fanpose::test
