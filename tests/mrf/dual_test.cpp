#include "fanpose/mrf/dual.h"

#include "fanpose/mrf/clique.h"
#include "fanpose/mrf/coarse_kernels.h"
#include "mrf/random_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

/// A small `ceiling` above the least costs makes the quantum so fine that sums saturate.
mrf::Dual dual_of(mrf::PairwiseModel exact, double ceiling) {
  return mrf::Dual(std::make_shared<mrf::CoarseModel>(std::move(exact), 0, ceiling));
}

TEST(Dual, ExcessesBoundEveryLabellingEvenWhenSumsSaturate) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const mrf::FactorGraph graph = random_graph(random, 8, 3, 0.7, Costs::kUniform);
    mrf::Dual dual = dual_of(mrf::PairwiseModel(graph), std::pow(10, random.uniform(-1, 2)));
    mrf::add_cliques(dual, random_fans(random, 8), 1e9);
    for (int sweep = 0; sweep < 6; ++sweep) {
      mrf::ascend_cliques(dual, random.index(50'000));
      if (sweep == 4 && trial % 2 == 0) mrf::dissolve_cliques(dual);
      mrf::ascend(dual, sweep % 2 == 0);
    }
    std::vector<mrf::Quanta> excesses;
    mrf::find_excesses(dual, excesses);
    for_each_labelling(graph, [&](const mrf::Labels& labels) {
      const double energy = graph.energy(labels);
      for (int node = 0; node < 8; ++node) {
        ASSERT_LE(dual.lower_bound() + dual.model->quantum * excesses[dual.first_slot(node) + labels[node]],
                  energy + 1e-9);
      }
    });
  }
}

TEST(Dual, AFanClosesTheGapOfAFrustratedCycle) {
  mrf::FactorGraph graph;
  for (int variable = 0; variable < 3; ++variable) graph.add_variable(2);
  for (int variable = 0; variable < 3; ++variable)
    graph.add_factor({variable, (variable + 1) % 3}, {1, 0, 0, 1});
  mrf::Dual dual = dual_of(mrf::PairwiseModel(graph), 3);
  for (int sweep = 0; sweep < 10; ++sweep) mrf::ascend(dual, false);
  EXPECT_EQ(dual.lower_bound(), 0);
  mrf::add_cliques(dual, {{0, 1, 2}}, 8);
  mrf::ascend_cliques(dual, 1000);
  mrf::ascend(dual, false);
  EXPECT_NEAR(dual.lower_bound(), 1, 1e-3);
}

TEST(Dual, RestrictionKeepsTheExactEnergyOfALabelling) {
  Random random(5);
  const mrf::FactorGraph graph = random_graph(random, 8, 40, 0.8, Costs::kUniform);
  mrf::PairwiseModel exact(graph);
  while (!exact.nodes.empty()) {
    mrf::Dual dual = dual_of(std::move(exact), 50);
    mrf::ascend(dual, false);
    dual.kill(0, [kept = random.index(dual.live_counts[0])](int label) { return label != kept; });
    exact = dual.restricted();
  }
  EXPECT_NEAR(exact.constant, graph.energy(exact.fixed_labels), 1e-9);
}

}  // namespace
}  // namespace fanpose::test
