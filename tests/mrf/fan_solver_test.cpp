#include "fanpose/mrf/fan_solver.h"

#include <hwy/targets.h>

#include "fanpose/mrf/uai.h"
#include "mrf/random_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

class FanSolver : public ::testing::TestWithParam<Costs> {};

TEST_P(FanSolver, AgreesWithBruteForce) {
  Random random(1);
  int64_t branches = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const mrf::FactorGraph graph =
        random_graph(random, random.index(10), 4, random.uniform(0.1, 0.9), GetParam());
    const double optimum = brute_force_optimum(graph);
    const mrf::Solution solution = mrf::solve_by_fans(graph, {random_fans(random, graph.variable_count())});
    branches += solution.iterations;
    ASSERT_EQ(solution.energy, graph.energy(solution.labels)) << trial;
    ASSERT_EQ(solution.certified(), optimum < mrf::kForbidden) << trial;
    ASSERT_LE(solution.lower_bound, optimum) << trial;
    ASSERT_EQ(solution.lower_bound == mrf::kForbidden, optimum == mrf::kForbidden) << trial;
  }
  if (GetParam() != Costs::kTiny) {
    EXPECT_GT(branches, 0);
  }
}

TEST_P(FanSolver, OutOfWorkStillGivesAValidBound) {
  Random random(2);
  int left_open = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const mrf::FactorGraph graph =
        random_graph(random, 9, 4, GetParam() == Costs::kForbidding ? 0.2 : 0.8, GetParam());
    const mrf::Solution solution =
        mrf::solve_by_fans(graph, {random_fans(random, 9), {random.index(60'000)}});
    ASSERT_EQ(solution.energy, graph.energy(solution.labels)) << trial;
    ASSERT_LE(solution.lower_bound, brute_force_optimum(graph)) << trial;
    ASSERT_GT(solution.lower_bound, -mrf::kForbidden) << trial;
    left_open += solution.certified() ? 0 : 1;
  }
  EXPECT_EQ(left_open > 0, GetParam() != Costs::kTiny);
}

TEST_P(FanSolver, EveryInstructionSetGivesTheSameSearch) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const mrf::FactorGraph graph = random_graph(random, 4, trial % 2 == 0 ? 9 : 20, 0.7, GetParam());
    const mrf::Solution widest = mrf::solve_by_fans(graph);
    ASSERT_LE(widest.lower_bound, brute_force_optimum(graph));
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const mrf::Solution solution = mrf::solve_by_fans(graph);
      EXPECT_EQ(std::tie(solution.labels, solution.lower_bound, solution.work),
                std::tie(widest.labels, widest.lower_bound, widest.work))
          << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

INSTANTIATE_TEST_SUITE_P(Mrf, FanSolver,
                         ::testing::Values(Costs::kUniform, Costs::kTied, Costs::kForbidding,
                                           Costs::kWideRanging, Costs::kTwoValued, Costs::kTiny));

TEST(FanSolverOnLargerGraphs, AgreesWithToulbar2) {
  Random random(3);
  ScratchFolder folder;
  for (int trial = 0; trial < 8; ++trial) {
    // Each pair once: toulbar2 misreads a second factor on a pair that lists it the other way round.
    mrf::FactorGraph graph = random_graph(random, 14, 12, 0, Costs::kUniform);
    for (int later = 1; later < 14; ++later) {
      for (int earlier = 0; earlier < later; ++earlier) {
        graph.add_factor(
            {earlier, later},
            random_costs(random, graph.label_count(earlier) * graph.label_count(later), Costs::kUniform));
      }
    }
    const mrf::Solution solution = mrf::solve_by_fans(graph, {random_fans(random, 14)});
    EXPECT_TRUE(solution.certified());
    EXPECT_NEAR(solution.energy,
                graph.energy(toulbar2_labels(folder.write("graph.uai", mrf::format_uai(graph)))), 1e-4);
  }
}

TEST(FanSolverOnCancellingCosts, ClaimsNoMoreThanDoublesCanProve) {
  mrf::FactorGraph graph;
  graph.add_factor({graph.add_variable(2)}, {1e17, 1e17});
  graph.add_factor({0}, {1, 0});
  graph.add_factor({0}, {-1e17, -1e17});
  EXPECT_FALSE(mrf::solve_by_fans(graph).certified());
}

}  // namespace
}  // namespace fanpose::test
