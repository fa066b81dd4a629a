#include "fanpose/refinement/track_fit.h"

#include "fanpose/estimation/pose_triangulation.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

class TrackFitting : public ::testing::Test {
 protected:
  /// Observes the walker with uniform pixel noise, on a skeleton whose joint j is the default one's
  /// `order[j]`.
  void observe_walk(const Skeleton& skeleton, const std::vector<int>& order, double noise_px) {
    Random random(2);
    for (int frame = 0; frame < 120; ++frame) {
      const double seconds = timestamps_.emplace_back(frame / 60.0);
      const PersonEstimate exact = scene_.observe(scene_.walker.pose(seconds), seconds);
      PersonEstimate& person = people_.emplace_back(exact);
      Pose& truth = truths_.emplace_back();
      for (size_t joint = 0; joint < order.size(); ++joint) {
        truth.push_back(exact.pose[order[joint]]);
        for (size_t view = 0; view < person.views.size(); ++view) {
          PartObservation& part = person.views[view].parts[joint] = exact.views[view].parts[order[joint]];
          part.candidates[0].pixel +=
              Vector2d(random.uniform(-noise_px, noise_px), random.uniform(-noise_px, noise_px));
        }
      }
      triangulate_pose(person, scene_.cameras, default_settings().estimator);
      samples_.push_back(PoseSample::from_estimate(person, scene_.cameras, skeleton));
    }
  }

  /// Leaves some frames as the root path does where the person is not triangulated.
  void keep_views(size_t view_count, int first_frame, int end_frame) {
    for (PersonEstimate& person : std::span(people_).subspan(first_frame, end_frame - first_frame)) {
      for (ViewObservation& view : std::span(person.views).subspan(view_count)) view.parts.assign(15, {});
      person.pose = Pose(15);
    }
  }

  void fit(const Skeleton& skeleton) {
    std::vector<PersonEstimate*> track;
    track.reserve(people_.size());
    for (PersonEstimate& person : people_) track.push_back(&person);
    fit_track(track, timestamps_,
              {scene_.cameras, skeleton, estimate_subject_body(samples_, skeleton),
               default_settings().refinement, 0.03});
  }

  [[nodiscard]] double compute_error_mm(int first_frame, int end_frame) const {
    double sum = 0;
    for (int frame = first_frame; frame < end_frame; ++frame)
      sum += mean_error_mm(people_[frame].pose, truths_[frame]);
    return sum / (end_frame - first_frame);
  }

  Scene scene_{1, 3};
  std::vector<int> default_order_ = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
  std::vector<double> timestamps_;
  std::vector<PersonEstimate> people_;
  std::vector<Pose> truths_;
  std::vector<PoseSample> samples_;
};

TEST_F(TrackFitting, LowersTheNoise) {
  observe_walk(default_skeleton(), default_order_, 5);
  const double triangulated_mm = compute_error_mm(0, 120);
  fit(default_skeleton());
  EXPECT_LT(compute_error_mm(0, 120), 0.6 * triangulated_mm);
  EXPECT_THAT(people_[60].status, ::testing::Each(JointStatus::kSeen));
}

TEST_F(TrackFitting, InfersThePoseFromOneView) {
  observe_walk(default_skeleton(), default_order_, 1);
  keep_views(1, 50, 80);
  fit(default_skeleton());
  EXPECT_LT(compute_error_mm(50, 80), 40);
  EXPECT_THAT(people_[65].status, ::testing::Each(JointStatus::kInferred));
}

TEST_F(TrackFitting, UsesTheSpineBaseAsTheRootIfTheSkeletonStartsAtTheHead) {
  const std::vector<int> order = {14, 1, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
  const auto find_index = [&](int joint) {
    return static_cast<int>(std::ranges::find(order, joint) - order.begin());
  };
  const std::vector<Joint>& joints = default_skeleton().joints;
  Skeleton skeleton{
      {{"head_top"}, {"thorax", 0, joints[14].bone_length}, {"pelvis", 1, joints[1].bone_length}}, 2, 1};
  for (const int joint : std::span(order).subspan(3))
    skeleton.joints.push_back(
        {joints[joint].name, find_index(joints[joint].parent), joints[joint].bone_length});
  observe_walk(skeleton, order, 1);
  // Without the head, there are no exemplars either, so the fit starts from the hypothesis's centre.
  for (PoseSample& sample : samples_) sample.pose_mm[0].reset();
  keep_views(1, 50, 80);
  fit(skeleton);
  EXPECT_LT(compute_error_mm(50, 80), 60);
}

TEST_F(TrackFitting, BodyModelHasTheMedianBonesDespiteOutliers) {
  observe_walk(default_skeleton(), default_order_, 2);
  for (size_t frame = 0; frame < samples_.size(); frame += 5) samples_[frame].pose_mm[4].value().z() += 600;
  const SubjectBodyModel body = estimate_subject_body(samples_, default_skeleton());
  EXPECT_NEAR(body.bone_lengths_mm[4].value(), (*truths_[0][4] - *truths_[0][3]).norm(), 6);
  EXPECT_NEAR(body.stature_mm, estimate_stature(truths_[0], default_skeleton()).value(), 20);
  EXPECT_GT(body.up.z(), 0.98);

  const Pose truth = scene_.walker.pose(0.77);
  std::vector<PointQuadric> quadrics;
  const Vector3d origin = scene_.cameras[0].centre();
  for (const std::optional<Vector3d>& point : truth)
    quadrics.emplace_back(Ray{origin, (*point - origin).normalized()});
  EXPECT_LT(mean_error_mm(body.exemplars.fit_to_rays(quadrics), truth), 80);
}

}  // namespace
}  // namespace fanpose::test
