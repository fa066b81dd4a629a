#include "fanpose/mrf/subgradient.h"

#include <numeric>

#include "fanpose/mrf/decomposition.h"
#include "fanpose/mrf/progress.h"
#include "mrf/random_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

double energy_in(const mrf::KFan& fan, const mrf::Labels& labels) {
  double sum = 0;
  for (int variable = 0; variable < fan.variable_count(); ++variable)
    sum += fan.costs[fan.first_unary[variable] + labels[variable]];
  for (const mrf::KFan::Edge& edge : fan.edges) sum += fan.costs[fan.entry(edge, labels)];
  return sum;
}

/// A fan's junction tree has one clique for each outer variable, all joined by the inner ones.
double junction_tree_optimum(const mrf::KFan& fan) {
  mrf::FactorGraph inner;
  for (const int variable : fan.inner) inner.add_variable(fan.label_count(variable));
  double least = mrf::kForbidden;
  for_each_labelling(inner, [&](const mrf::Labels& chosen) {
    double sum = 0;
    for (int variable = 0; variable < fan.variable_count(); ++variable) {
      std::vector<double> costs(&fan.costs[fan.first_unary[variable]],
                                &fan.costs[fan.first_unary[variable]] + fan.label_count(variable));
      for (const mrf::KFan::Edge& edge : fan.edges) {
        for (size_t label = 0; edge.variable == variable && label < costs.size(); ++label)
          costs[label] += fan.table(edge).row(chosen[edge.inner])[label];
      }
      const auto place = std::ranges::find(fan.inner, variable);
      sum += place == fan.inner.end() ? std::ranges::min(costs) : costs[chosen[place - fan.inner.begin()]];
    }
    least = std::min(least, sum);
  });
  return least;
}

class Subgradient : public ::testing::TestWithParam<Costs> {};

TEST_P(Subgradient, BestFirstSearchAgreesWithTheJunctionTree) {
  Random random(8);
  for (int trial = 0; trial < 200; ++trial) {
    const mrf::FactorGraph graph = random_graph(random, 12, 5, random.uniform(0.05, 0.7), GetParam());
    const mrf::Decomposition decomposition(graph, mrf::choose_fans(graph, 1 + random.index(5)));
    mrf::Progress progress(graph, {});
    for (const mrf::KFan& fan : decomposition.fans()) {
      const mrf::KFanOptimum optimum = mrf::solve_k_fan(fan, progress).value();
      const auto is_optimal = ::testing::DoubleNear(junction_tree_optimum(fan),
                                                    1e-12 * (1 + std::min(1e14, std::abs(optimum.energy))));
      ASSERT_THAT(optimum.energy, is_optimal);
      ASSERT_THAT(energy_in(fan, optimum.labels), is_optimal);
    }
  }
}

TEST_P(Subgradient, NeverBoundsAboveTheOptimum) {
  Random random(9);
  int certified = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const mrf::FactorGraph graph =
        random_graph(random, random.index(8), 4, random.uniform(0.1, 0.7), GetParam());
    const mrf::Solution solution = mrf::solve_by_subgradient(graph, {.fan_size = random.index(5),
                                                                     .tau = random.index(2) * 0.3,
                                                                     .decreasing_rho = random.index(2) == 0,
                                                                     .max_iterations = 200});
    ASSERT_EQ(solution.energy, graph.energy(solution.labels)) << trial;
    ASSERT_LE(solution.lower_bound, brute_force_optimum(graph)) << trial;
    certified += solution.certified() ? 1 : 0;
  }
  EXPECT_GT(certified, 100);
}

INSTANTIATE_TEST_SUITE_P(Mrf, Subgradient,
                         ::testing::Values(Costs::kUniform, Costs::kTied, Costs::kForbidding,
                                           Costs::kWideRanging, Costs::kTiny));

TEST(Decomposition, TheFansAddUpToTheGraphAfterAnySteps) {
  Random random(10);
  const mrf::FactorGraph graph = random_graph(random, 9, 4, 0.6, Costs::kUniform);
  mrf::Decomposition decomposition(graph, mrf::choose_fans(graph, 2));
  const auto any_labels = [&] {
    mrf::Labels labels(9);
    for (int variable = 0; variable < 9; ++variable)
      labels[variable] = random.index(graph.label_count(variable));
    return labels;
  };
  for (int step = 0; step < 20; ++step) {
    std::vector<mrf::Labels> optima(decomposition.fans().size());
    std::ranges::generate(optima, any_labels);
    decomposition.steer(optima, 0.3);
    decomposition.step(2);
    const mrf::Labels labels = any_labels();
    double sum = decomposition.constant();
    for (const mrf::KFan& fan : decomposition.fans()) sum += energy_in(fan, labels);
    ASSERT_NEAR(sum, graph.energy(labels), 1e-10);
  }
}

}  // namespace
}  // namespace fanpose::test
