#include "fanpose/mrf/block_marginals.h"
#include "fanpose/mrf/fan_solver.h"
#include "fanpose/mrf/smooth_solver.h"
#include "fanpose/mrf/subgradient.h"
#include "fanpose/mrf/uai.h"
#include "mrf/higher_order_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(HigherOrder, TheDefaultMethodAgreesWithBruteForce) {
  Random random(1);
  for (int trial = 0; trial < 1200; ++trial) {
    const mrf::FactorGraph graph = random_higher_order_graph(random, 4 + random.index(5), random.index(8),
                                                             static_cast<Costs>(trial % 6));
    const double optimum = brute_force_optimum(graph);
    const mrf::Solution solution = mrf::solve_by_fans(graph);
    ASSERT_EQ(std::ssize(solution.labels), graph.variable_count());
    ASSERT_EQ(solution.energy, graph.energy(solution.labels)) << trial;
    ASSERT_EQ(solution.certified(), optimum < mrf::kForbidden) << trial;
    ASSERT_LE(solution.lower_bound, optimum) << trial;
    ASSERT_EQ(solution.lower_bound == mrf::kForbidden, optimum == mrf::kForbidden) << trial;
  }
}

TEST(HigherOrder, EveryOtherMethodsBoundIsValid) {
  Random random(2);
  for (int trial = 0; trial < 120; ++trial) {
    const mrf::FactorGraph graph = random_higher_order_graph(random, 6, 4, static_cast<Costs>(trial % 6));
    const double optimum = brute_force_optimum(graph);
    std::vector solutions = {mrf::solve_by_subgradient(graph, {.max_iterations = 20})};
    for (const int method : {0, 1, 2})
      solutions.push_back(mrf::solve_smoothed(
          graph, {.method = static_cast<mrf::SmoothMethod>(method), .max_iterations = 60}));
    for (const mrf::Solution& solution : solutions) {
      ASSERT_EQ(solution.energy, graph.energy(solution.labels)) << trial;
      ASSERT_LE(solution.lower_bound, optimum) << trial;
      ASSERT_GT(solution.lower_bound, -mrf::kForbidden) << trial;
    }
  }
}

TEST(HigherOrder, APatternOfFortyVariablesIsNeverListed) {
  // Each variable prefers 0, but not all may have it, and all ones earn too little.
  mrf::FactorGraph graph;
  std::vector<int> all(40);
  for (int& variable : all) {
    variable = graph.add_variable(3);
    graph.add_factor({variable}, {0, 1 + 0.1 * std::abs(variable - 7), 5});
  }
  const std::vector<mrf::Pattern::Entry> entries = {{mrf::Labels(40, 0), mrf::kForbidden},
                                                    {mrf::Labels(40, 1), -50}};
  graph.add_sparse_factor(all, std::make_shared<mrf::Pattern>(graph.label_counts(all), entries, 0));
  for (const mrf::Solution& solution : {mrf::solve_by_fans(graph), mrf::solve_smoothed(graph)}) {
    EXPECT_TRUE(solution.certified());
    EXPECT_EQ(solution.energy, 1);
    EXPECT_EQ(solution.labels[7], 1);
  }
  EXPECT_THROW(mrf::format_uai(graph), std::length_error);
}

TEST(HigherOrder, APatternMeansWhatItsTableDoes) {
  Random random(3);
  ScratchFolder folder;
  const mrf::FactorGraph graph = random_higher_order_graph(random, 6, 8, Costs::kUniform);
  const mrf::FactorGraph dense = mrf::read_uai(folder.write("a.uai", mrf::format_uai(graph)));
  for_each_labelling(graph, [&](const mrf::Labels& labels) {
    ASSERT_NEAR(graph.energy(labels), dense.energy(labels), 1e-12);
  });
}

TEST(HigherOrder, BlockMarginalsMatchEnumeration) {
  Random random(4);
  const mrf::Fans fans = {{0, 2, 3}, {5, 1, 4, 6}};
  for (const double temperature : {1.0, 1e-2, 1e-6}) {
    const mrf::FactorGraph graph = random_higher_order_graph(random, 7, 8, Costs::kUniform);
    const mrf::Labels best = mrf::solve_by_fans(graph).labels;
    const std::vector<double> marginals = mrf::block_marginals(graph, best, fans, temperature);
    auto marginal = marginals.begin();
    for (int variable = 0; variable < graph.variable_count(); ++variable) {
      const std::vector<int>& held = fans[std::ranges::count(fans[0], variable)];
      std::vector<double> sums(graph.label_count(variable));
      for_each_labelling(graph, [&](const mrf::Labels& labels) {
        if (std::ranges::all_of(held, [&](int other) { return labels[other] == best[other]; }))
          sums[labels[variable]] += std::exp((graph.energy(best) - graph.energy(labels)) / temperature);
      });
      for (const double sum : sums)
        EXPECT_NEAR(*marginal++, sum / std::reduce(sums.begin(), sums.end()), 1e-9);
    }
  }
}

TEST(LongChain, IsCertifiedWithoutBranching) {
  Random random(5);
  mrf::FactorGraph graph;
  for (int node = graph.add_variable(8); node < 10'000; ++node)
    graph.add_factor({graph.add_variable(8), node}, random_costs(random, 64, Costs::kUniform));
  const mrf::Solution solution = mrf::solve_by_fans(graph, {.limits = {100'000'000}});
  EXPECT_TRUE(solution.certified());
  EXPECT_EQ(solution.iterations, 0);
}

TEST(HigherOrder, AWrongPatternIsRefused) {
  EXPECT_THROW(mrf::Pattern({2, 2}, {{{0, 2}, 1}}, 0), std::invalid_argument);
  EXPECT_THROW(mrf::Pattern({2, 2}, {{{0}, 1}}, 0), std::invalid_argument);
  EXPECT_THROW(mrf::Pattern({2, 2}, {{{0, 1}, 1}, {{0, 1}, 2}}, 0), std::invalid_argument);
  EXPECT_THROW(mrf::Pattern({2, 2}, {}, NAN), std::invalid_argument);
  mrf::FactorGraph graph;
  const std::vector variables = {graph.add_variable(2), graph.add_variable(3)};
  EXPECT_THROW(
      graph.add_sparse_factor(variables, std::make_shared<mrf::Pattern>(mrf::Pattern({3, 2}, {}, 0))),
      std::invalid_argument);
}

}  // namespace
}  // namespace fanpose::test
