#include <numeric>

#include "fanpose/training/priors.h"
#include "fanpose/training/weight_learning.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(DerivedSkeleton, JoinsThePointsThatKeepTheirDistance) {
  Random random(1);
  std::vector<Pose> poses(50, Pose{Vector3d::Zero()});
  for (Pose& arm : poses) {
    double angle = 0;
    for (const double length : {300, 400, 350, 200}) {
      angle += random.uniform(-1.2, 1.2);
      arm.emplace_back(*arm.back() + length * Vector3d(std::cos(angle), std::sin(angle), 0));
    }
  }
  const Skeleton skeleton = derive_skeleton(std::vector<std::string>{"a", "b", "c", "d", "e"}, poses);
  EXPECT_EQ(skeleton.joints[0].name, "c");
  for (const Joint& joint : std::span(skeleton.joints).subspan(1))
    EXPECT_EQ(std::abs(joint.name[0] - skeleton.joints[joint.parent].name[0]), 1);
}

TEST(LearnedLayout, KeepsTheShippedPairsOfJointsThatTheTruthLacks) {
  const Models& models = default_models();
  std::vector<Pose> truths(20);
  for (size_t frame = 0; frame < truths.size(); ++frame)
    (truths[frame] = Scene().walker.pose(0.1 * static_cast<double>(frame))).back().reset();
  const PairwiseJointPrior layout = learn_layout(truths, models.skeleton, models.prior, 0.1);
  const auto change = [&](int earlier, int later) {
    const int pair = PairwiseJointPrior::pair_index(earlier, later);
    return layout.pairs[pair].cost({0, 0.2}) - models.prior.pairs[pair].cost({0, 0.2});
  };
  EXPECT_NEAR(change(1, 14), 0, 1e-9);
  EXPECT_GT(change(2, 4), 0.5);  // this walker never lifts a hand above the shoulder
}

TEST(WeightLearning, RaisesATermThatIsTooWeakToMendSwappedSides) {
  const Scene scene(1, 3);
  EstimatorOptions settings = default_settings().estimator;
  settings.graph.epipolar_weight = 0.4;
  const Models& models = default_models();
  std::vector<Example> examples;
  for (int frame = 0; frame < 40; ++frame) {
    const Pose truth = scene.walker.pose(0.13 * frame);
    PersonEstimate person = scene.observe(truth);
    person.hypothesis = fit_body_hypothesis(truth, models.skeleton).value();
    for (const int joint : {9, 10, 12, 13}) {
      std::vector<Candidate>& candidates = person.views[frame % 3].parts[joint].candidates;
      std::swap(candidates[0].pixel, candidates[1].pixel);
    }
    examples.push_back({scene.cameras, person, truth});
  }
  const double before = compute_error_mm(examples, settings, models);
  settings.graph = learn_weights(examples, settings, models, [](size_t) {});
  EXPECT_GT(settings.graph.epipolar_weight / settings.graph.mirrored_cost, 0.5);
  EXPECT_LT(compute_error_mm(examples, settings, models), 0.8 * before);
}

}  // namespace
}  // namespace fanpose::test
