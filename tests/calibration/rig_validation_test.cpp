#include "fanpose/calibration/rig_validation.h"

#include "support/keypoints.h"

namespace fanpose::test {
namespace {

using Kind = RigFault::Kind;

class RigValidation : public ::testing::TestWithParam<int> {
 protected:
  std::vector<std::pair<Kind, std::vector<size_t>>> find_faults() {
    report_ = validate_rig(views_, cameras_, default_skeleton());
    std::vector<std::pair<Kind, std::vector<size_t>>> found;
    found.reserve(report_.faults.size());
    for (const RigFault& fault : report_.faults) found.emplace_back(fault.kind, fault.views);
    return found;
  }

  static auto make_fault(Kind kind, std::vector<size_t> views = {}) {
    return std::pair(kind, std::move(views));
  }

  void delay_view(size_t view, FrameNumber frames) {
    for (auto& [frame, figures] : std::exchange(views_[view], {})) views_[view][frame + frames] = figures;
  }

  Scene scene_{2, GetParam()};
  DetectionsByView views_ = project_keypoints(scene_, make_walk_generator(scene_), 150, 4);
  std::vector<Camera> cameras_ = scene_.cameras;
  RigReport report_;
};

TEST_P(RigValidation, ReportsNoFaultForACorrectRigOrPoorDetections) {
  EXPECT_THAT(find_faults(), IsEmpty());
  EXPECT_FALSE(report_.has_high_error);
  views_[1] = project_keypoints(scene_, make_walk_generator(scene_), 150, 70)[1];
  EXPECT_THAT(find_faults(), IsEmpty());
  EXPECT_TRUE(report_.has_high_error);
}

TEST_P(RigValidation, NamesASwappedPair) {
  std::swap(views_[0], views_[2]);
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kSwapped, {0, 2})));
}

TEST_P(RigValidation, NamesARotatedOrTranslatedCamera) {
  for (const auto& [axis, degrees] : {std::pair{0, 5}, {1, -5}, {2, 180}}) {
    cameras_[1] = rotate_camera(scene_.cameras[1], Vector3d::Unit(axis), degrees);
    EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kMoved, {1}))) << axis;
  }
  cameras_[1] = scene_.cameras[1];
  cameras_[1].translation.y() += 400;
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kMoved, {1})));
}

TEST_P(RigValidation, NamesOneCamerasResizedOrMirroredImages) {
  cameras_[1] = scene_.cameras[1].resized({1.5, 1.5});
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kResized, {1})));

  cameras_[1] = scene_.cameras[1];
  for (auto& [frame, poses] : views_[1]) {
    const Pose2D original = poses[0];
    for (int joint = 0; joint < default_skeleton().size(); ++joint) {
      poses[0][joint] = original[default_skeleton().mirror(joint)];
      poses[0][joint].x = static_cast<float>(cameras_[1].width_px - 1) - poses[0][joint].x;
    }
  }
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kMirrored, {1})));
}

TEST_P(RigValidation, NamesACameraThatShowsAnotherTake) {
  const Scene other(7);
  views_[1] = project_keypoints(
      scene_, [&](int frame) { return std::vector<Pose>{other.walker.pose(3 - frame / 50.0)}; }, 150, 4)[1];
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kInconsistent, {1})));
}

TEST_P(RigValidation, NamesTheFrameInWhichACameraWasKnocked) {
  scene_.cameras[1] = rotate_camera(scene_.cameras[1], Vector3d::UnitX(), 3);
  const DetectionsByView knocked = project_keypoints(scene_, make_walk_generator(scene_), 150, 4);
  for (int frame = 110; frame < 150; ++frame) views_[1][frame] = knocked[1].at(frame);
  ASSERT_THAT(find_faults(), ElementsAre(make_fault(Kind::kMoved, {1})));
  EXPECT_EQ(report_.faults[0].frames.first, 110);
}

TEST_P(RigValidation, MeasuresTimeOffsets) {
  delay_view(0, 6);
  EXPECT_THAT(find_faults(), ElementsAre(make_fault(Kind::kTimeOffset, {0})));
  EXPECT_EQ(report_.frame_offsets[0], 6);
  delay_view(2, -31);
  find_faults();
  EXPECT_THAT((std::array{report_.frame_offsets[0] - report_.frame_offsets[1],
                          report_.frame_offsets[2] - report_.frame_offsets[1]}),
              ElementsAre(6, -31));
}

TEST_P(RigValidation, NamesAnInvertedConventionAndResizedImages) {
  for (Camera& camera : cameras_) {
    camera.translation = camera.centre();
    camera.rotation.transposeInPlace();
  }
  ASSERT_THAT(find_faults(), ElementsAre(make_fault(Kind::kConvention)));
  EXPECT_THAT(report_.faults[0].cause, HasSubstr("inverted"));
  std::ranges::transform(scene_.cameras, cameras_.begin(),
                         [](const Camera& camera) { return camera.resized({2, 2}); });
  ASSERT_THAT(find_faults(), ElementsAre(make_fault(Kind::kResized)));
  EXPECT_THAT(report_.faults[0].cause, HasSubstr("0.5 times"));
}

INSTANTIATE_TEST_SUITE_P(Views, RigValidation, ::testing::Values(3, 9));

TEST(RigValidationOfTwoViews, DoesNotPretendToKnowWhichMoved) {
  Scene scene(2, 2);
  const DetectionsByView views = project_keypoints(scene, make_walk_generator(scene), 60, 2);
  for (const size_t moved_view : {0, 1}) {
    std::vector<Camera> cameras = scene.cameras;
    // A rotation about the baseline gives the same epipolar geometry, whichever camera makes it.
    const Vector3d baseline = (cameras[1].centre() - cameras[0].centre()).normalized();
    cameras[moved_view] = rotate_camera(cameras[moved_view], cameras[moved_view].rotation * baseline, 5);
    const RigReport report = validate_rig(views, cameras, default_skeleton());
    EXPECT_EQ(report.faults.at(0).kind, Kind::kMoved);
    EXPECT_THAT(report.faults[0].views, ::testing::UnorderedElementsAre(0, 1)) << moved_view;
    EXPECT_THAT(report.faults[0].cause, HasSubstr("cannot tell which"));
  }
}

}  // namespace
}  // namespace fanpose::test
