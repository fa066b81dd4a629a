#include "fanpose/mrf/fans.h"

#include <numeric>

#include "fanpose/estimation/pose_mrf.h"
#include "fanpose/io/models/layout_yaml.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

/// For each fan that is chosen on a pose graph with shuffled variables, the original variables.
mrf::Fans fans_when_shuffled(int views, int fan_size) {
  Scene scene(2, views);
  PersonEstimate person = scene.observe(scene.walker.pose(0));
  const Settings& settings = default_settings();
  const mrf::FactorGraph graph =
      build_pose_mrf(person.views, scene.cameras,
                     fit_body_hypothesis(person.pose, default_skeleton()).value(), default_skeleton(),
                     read_layout(settings.layout, default_skeleton()), settings.estimator.graph)
          .graph;
  std::vector<int> original(graph.variable_count());
  std::iota(original.begin(), original.end(), 0);
  std::ranges::shuffle(original, std::mt19937(1));
  mrf::FactorGraph shuffled;
  for (const int variable : original) shuffled.add_variable(graph.label_count(variable));
  for (mrf::Factor factor : graph.factors()) {
    for (int& variable : factor.variables)
      variable = static_cast<int>(std::ranges::find(original, variable) - original.begin());
    shuffled.add_factor(factor.variables, factor.costs);
  }
  mrf::Fans fans = mrf::choose_fans(shuffled, fan_size);
  for (std::vector<int>& fan : fans) {
    for (int& variable : fan) variable = original[variable];
  }
  return fans;
}

TEST(ChosenFans, AreTheEpipolarCliquesOfAShuffledPoseGraph) {
  for (const int views : {2, 3, 4, 6, 16}) {
    const mrf::Fans fans = fans_when_shuffled(views, 0);
    EXPECT_EQ(fans.size(), views == 16 ? 60 : 15);
    for (const std::vector<int>& fan : fans) {
      for (const int variable : fan) EXPECT_EQ(variable % 15, fan[0] % 15) << views << " views";
    }
  }
}

TEST(ChosenFans, OfOneAndOfFiveAreThePapersOtherDecompositions) {
  EXPECT_EQ(fans_when_shuffled(4, 1).size(), 60);
  const mrf::Fans fans = fans_when_shuffled(4, 5);
  EXPECT_EQ(fans.size(), 12);
  for (const std::vector<int>& fan : fans) {
    for (const int variable : fan) EXPECT_EQ(variable / 15, fan[0] / 15);
  }
}

}  // namespace
}  // namespace fanpose::test
