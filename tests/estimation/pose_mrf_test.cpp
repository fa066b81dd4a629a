#include "fanpose/estimation/pose_mrf.h"

#include "fanpose/estimation/pose_triangulation.h"
#include "fanpose/io/models/layout_yaml.h"
#include "fanpose/refinement/position_variance.h"
#include "fanpose/refinement/uncertainty.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

class PoseMrfOfViews : public ::testing::TestWithParam<int> {
 protected:
  PartObservation& part(size_t view, const std::string& joint) {
    return person_.views[view].parts[skeleton_.find(joint).value()];
  }

  PoseMrf build() {
    compute_unary_costs(person_.views, options_.graph);
    return build_pose_mrf(person_.views, scene_.cameras, body_, skeleton_, default_models().prior,
                          options_.graph);
  }

  double error_mm(Method method) {
    select_primary_candidates(person_.views);
    if (method == Method::kFan) {
      const PoseMrf pose_mrf = build();
      const mrf::Solution solution =
          mrf::solve_by_fans(pose_mrf.graph, {pose_mrf.fans, {options_.max_solver_work}});
      EXPECT_TRUE(solution.certified());
      apply_labels(person_.views, solution.labels);
      compute_marginals(person_.views, pose_mrf);
    }
    options_.method = method;
    triangulate_pose(person_, scene_.cameras, options_);
    return mean_error_mm(person_.pose, truth_);
  }

  EstimatorOptions options_ = default_settings().estimator;
  const Skeleton& skeleton_ = default_skeleton();
  Scene scene_{1, GetParam()};
  Pose truth_ = scene_.walker.pose(0);
  BodyHypothesis body_ = fit_body_hypothesis(truth_, skeleton_).value();
  PersonEstimate person_ = scene_.observe(truth_);
};

TEST_P(PoseMrfOfViews, IsCompleteInEachViewWithACliqueForEachPart) {
  const PoseMrf pose_mrf = build();
  const int views = GetParam();
  EXPECT_EQ(pose_mrf.graph.variable_count(), 15 * views);
  EXPECT_EQ(pose_mrf.graph.factors().size(), 15 * views + 105 * views + 15 * views * (views - 1) / 2);
  EXPECT_THAT(pose_mrf.fans, AllOf(::testing::SizeIs(15), ::testing::Each(::testing::SizeIs(views))));
}

TEST_P(PoseMrfOfViews, UndoesLegsThatOneViewSwapped) {
  for (const char* joint : {"l_knee", "r_knee", "l_ankle", "r_ankle"}) {
    std::swap(part(1, joint).candidates[0].pixel, part(1, joint).candidates[1].pixel);
  }
  EXPECT_LT(error_mm(Method::kFan), 2);
  for (const char* joint : {"l_ankle", "r_ankle"}) EXPECT_EQ(part(1, joint).selected_index, 1) << joint;
  EXPECT_GT(error_mm(Method::kLinear), 4);
}

TEST_P(PoseMrfOfViews, PrefersNotSeenToAConfidentFalsePositive) {
  part(0, "l_wrist").candidates = {{part(0, "head_top").guess.value() + Vector2d(150, 0), 0.7}};
  EXPECT_LT(error_mm(Method::kFan), 1e-3);
  EXPECT_FALSE(part(0, "l_wrist").selected_index);
}

TEST_P(PoseMrfOfViews, DoesNotGiveBothSidesOnePeak) {
  for (size_t view = 0; view < person_.views.size(); ++view)
    part(view, "l_ankle").candidates[0].score = part(view, "r_ankle").candidates[1].score = 0.1;
  EXPECT_LT(error_mm(Method::kFan), 1e-3);
}

TEST_P(PoseMrfOfViews, MarksAJointThatFewerThanTwoViewsSee) {
  for (size_t view = 1; view < person_.views.size(); ++view) {
    part(view, "l_wrist").candidates.clear();
    part(view, "r_wrist") = {};
  }
  error_mm(Method::kFan);
  const int inferred = skeleton_.find("l_wrist").value();
  const int missing = skeleton_.find("r_wrist").value();
  EXPECT_EQ(person_.status[inferred], JointStatus::kInferred);
  EXPECT_LT((person_.pose[inferred].value() - truth_[inferred].value()).norm(), 1e-3);
  EXPECT_EQ(person_.status[missing], JointStatus::kMissing);
  EXPECT_FALSE(person_.pose[missing]);
}

TEST_P(PoseMrfOfViews, HasOneTripletForEachViewAtMost) {
  const size_t pairwise = build().graph.factors().size();
  options_.graph.triplet_weight = 1.5;
  EXPECT_EQ(build().graph.factors().size() - pairwise, 15 * (GetParam() == 3 ? 1 : GetParam()));
  EXPECT_LT(error_mm(Method::kFan), 1e-3);
}

TEST_P(PoseMrfOfViews, TripletsTellRaysThatMeetOnlyInPairs) {
  // All cameras are moved to the wrist's height, and one prefers a ghost at that height.
  const Vector3d wrist = truth_[skeleton_.find("l_wrist").value()].value();
  for (Camera& camera : scene_.cameras)
    camera.translation -= camera.rotation.col(2) * (wrist.z() - camera.centre().z());
  person_ = scene_.observe(truth_);
  const Vector3d sideways = (wrist - scene_.cameras[0].centre()).cross(Vector3d::UnitZ()).normalized();
  part(0, "l_wrist").candidates = {{scene_.cameras[0].project(wrist + 150 * sideways).value(), 0.9},
                                   {scene_.cameras[0].project(wrist).value(), 0.3}};
  options_.graph.witness_weight = options_.graph.bone_weight = options_.graph.layout_weight = 0;
  error_mm(Method::kFan);
  EXPECT_EQ(part(0, "l_wrist").selected_index, 0);
  options_.graph.triplet_weight = 5;
  error_mm(Method::kFan);
  EXPECT_EQ(part(0, "l_wrist").selected_index, 1);
}

TEST_P(PoseMrfOfViews, GivesASingleViewJointMoreUncertainty) {
  for (size_t view = 1; view < person_.views.size(); ++view) part(view, "l_wrist").candidates.clear();
  error_mm(Method::kFan);
  EXPECT_GT(part(0, "r_wrist").candidates[0].marginal, 0.99);
  PersonResult result = scene_.make_result(person_.pose);
  compute_position_variances(std::array{&person_}, std::array{0.0}, scene_.cameras, skeleton_,
                             {.stature_mm = person_.hypothesis.stature, .ray_deviation_mm = 15});
  estimate_joint_uncertainty(extract_uncertainty_features(person_, scene_.cameras, skeleton_, {}, {}),
                             person_.position_variances_mm2, skeleton_, {}, result);
  const int alone = skeleton_.find("l_wrist").value();
  const int agreed = skeleton_.find("r_wrist").value();
  EXPECT_GT(result.uncertainty_mm[alone].value(), 1.2 * result.uncertainty_mm[agreed].value());
  EXPECT_LT(result.confidence[alone], 0.9);
  EXPECT_GT(result.confidence[agreed], 0.95);
}

INSTANTIATE_TEST_SUITE_P(Views, PoseMrfOfViews, ::testing::Values(3, 4, 16));

}  // namespace
}  // namespace fanpose::test
