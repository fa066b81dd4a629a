#include <map>

#include <glpk.h>
#include <hwy/targets.h>

#include "fanpose/mrf/smooth/smoothed_dual.h"
#include "fanpose/mrf/smooth_solver.h"
#include "mrf/higher_order_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

Eigen::VectorXd random_vector(Random& random, Eigen::Index size) {
  return Eigen::VectorXd::NullaryExpr(size, [&] { return random.uniform(-1, 1); });
}

/// The graph must be one chain, whose marginals are then the graph's.
void expect_enumerated_marginals(const mrf::FactorGraph& graph, double temperature) {
  const double least = brute_force_optimum(graph);
  mrf::SmoothedDual dual(graph, true, 1);
  ASSERT_EQ(dual.size(), 0);
  dual.set_temperature(temperature);
  mrf::SmoothedDual::Point point;
  dual.evaluate(point);

  double total = 0;
  std::map<std::pair<int, int>, double> sums;
  for_each_labelling(graph, [&](const mrf::Labels& labels) {
    const double weight = std::exp((least - graph.energy(labels)) / temperature);
    total += weight;
    for (int variable = 0; variable < graph.variable_count(); ++variable)
      sums[{variable, labels[variable]}] += weight;
  });
  for (const auto& [place, sum] : sums) {
    const double marginal = dual.beliefs(place.first)[place.second];
    ASSERT_TRUE(std::isfinite(marginal));
    if (least < mrf::kForbidden) {
      ASSERT_NEAR(marginal, sum / total, 1e-7);
    }
  }
  if (least < mrf::kForbidden) {
    EXPECT_NEAR(point.value, least - temperature * std::log(total), 1e-9);
    EXPECT_NEAR(dual.lower_bound({}), least, 1e-9);
  } else {
    EXPECT_EQ(point.value, mrf::kForbidden);
  }
}

TEST(SumProduct, MarginalsMatchEnumerationAtEveryTemperatureAndVectorWidth) {
  Random random(1);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int trial = 0; trial < 90; ++trial) {
      const int order = 2 + random.index(3);
      const mrf::FactorGraph graph =
          random_chain(random, order + random.index(4), order, static_cast<Costs>(trial % 3));
      for (const double temperature : {1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6}) {
        SCOPED_TRACE(::testing::Message()
                     << hwy::TargetName(target) << " trial " << trial << " at " << temperature);
        expect_enumerated_marginals(graph, temperature);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SmoothedDual, GradientsAndHessianProductsMatchFiniteDifferences) {
  constexpr double kStep = 1e-5;
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const mrf::FactorGraph graph =
        random_higher_order_graph(random, 6, 3, trial % 3 == 0 ? Costs::kForbidding : Costs::kUniform);
    if (brute_force_optimum(graph) == mrf::kForbidden) continue;
    mrf::SmoothedDual dual(graph, trial % 2 == 0, 1);
    dual.set_temperature(random.uniform(0.1, 1));
    const Eigen::VectorXd direction = random_vector(random, dual.size());
    mrf::SmoothedDual::Point point{random_vector(random, dual.size())};
    mrf::SmoothedDual::Point ahead{point.multipliers + kStep * direction};
    mrf::SmoothedDual::Point behind{point.multipliers - kStep * direction};
    for (auto* each : {&point, &ahead, &behind}) dual.evaluate(*each);
    EXPECT_NEAR(point.gradient.dot(direction), (ahead.value - behind.value) / (2 * kStep), 1e-6) << trial;
    const Eigen::VectorXd lost = (behind.gradient - ahead.gradient) / (2 * kStep);
    EXPECT_LT((dual.curvature_along(point.multipliers, direction) - lost).norm(), 1e-5) << trial;
  }
}

/// A grid whose rows and columns are chains of triples, of one pattern or of copies of it.
mrf::FactorGraph triple_grid(int side, bool shares_the_pattern) {
  Random random(3);
  mrf::FactorGraph graph;
  const auto make = [] {
    return std::make_shared<mrf::Pattern>(
        mrf::Pattern({3, 3, 3}, {{{0, 0, 0}, 0}, {{0, 1, 2}, 0.2}, {{2, 1, 1}, 3}}, 1));
  };
  const auto shared = make();
  for (int node = 0; node < side * side; ++node) {
    graph.add_factor({graph.add_variable(3)}, random_costs(random, 3, Costs::kUniform));
    if (node % side >= 2)
      graph.add_sparse_factor({node - 2, node - 1, node}, shares_the_pattern ? shared : make());
    if (node / side >= 2)
      graph.add_sparse_factor({node - 2 * side, node - side, node}, shares_the_pattern ? shared : make());
  }
  return graph;
}

TEST(SmoothedDual, LanesAndThreadsChangeNothing) {
  const mrf::Solution alone =
      mrf::solve_smoothed(triple_grid(67, false), {.max_iterations = 5, .threads = 1});
  const mrf::Solution shared =
      mrf::solve_smoothed(triple_grid(67, true), {.max_iterations = 5, .threads = 3});
  EXPECT_NEAR(shared.lower_bound, alone.lower_bound, 1e-4);
  EXPECT_EQ(shared.labels, alone.labels);
  EXPECT_EQ(shared.lower_bound,
            mrf::solve_smoothed(triple_grid(67, true), {.max_iterations = 5, .threads = 1}).lower_bound);
}

/// GLPK's optimum of the relaxation in which the factors agree on single variables and, if asked, the first
/// `chained` triples on the pairs that they share.
double lp_optimum(const mrf::FactorGraph& graph, int chained) {
  const std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> lp(glp_create_prob(), glp_delete_prob);
  using Row = std::map<int, double>;
  std::map<std::vector<int>, Row> balances;  // by a factor, a variable and the labels from there on
  const auto add_row = [&](const Row& row, double sum) {
    std::vector<int> columns = {0};
    std::vector<double> weights = {0};
    for (const auto& [column, weight] : row) columns.push_back(column), weights.push_back(weight);
    const int index = glp_add_rows(lp.get(), 1);
    glp_set_mat_row(lp.get(), index, static_cast<int>(row.size()), columns.data(), weights.data());
    glp_set_row_bnds(lp.get(), index, GLP_FX, sum, sum);
  };
  std::map<std::pair<int, int>, int> unary_columns;
  mrf::Labels labelling(graph.variable_count());
  int index = 0;
  int triples = 0;
  for (const mrf::Factor& factor : graph.factors()) {
    const std::vector<int>& members = factor.variables;
    Row all;
    mrf::Labels labels(members.size());
    do {
      for (size_t member = 0; member < members.size(); ++member) labelling[members[member]] = labels[member];
      const int column = glp_add_cols(lp.get(), 1);
      glp_set_col_bnds(lp.get(), column, GLP_LO, 0, 0);
      glp_set_obj_coef(lp.get(), column, graph.cost(factor, labelling));
      all[column] = 1;
      if (members.size() == 1) unary_columns[{members[0], labels[0]}] = column;
      for (size_t member = 0; members.size() > 1 && member < members.size(); ++member)
        balances[{index, members[member], labels[member]}].insert(
            {{column, 1}, {unary_columns.at({members[member], labels[member]}), -1}});
      if (members.size() == 3 && triples < chained) {
        if (triples > 0) balances[{index - 1, members[0], labels[0], labels[1]}][column] = -1;
        if (triples + 1 < chained) balances[{index, members[1], labels[1], labels[2]}][column] = 1;
      }
    } while (mrf::next_combination(labels, graph.label_counts(members)));
    add_row(all, 1);
    triples += members.size() == 3 ? 1 : 0;
    ++index;
  }
  for (const auto& [key, row] : balances) add_row(row, 0);
  glp_term_out(GLP_OFF);
  EXPECT_EQ(glp_simplex(lp.get(), nullptr), 0);
  EXPECT_EQ(glp_get_status(lp.get()), GLP_OPT);
  return glp_get_obj_val(lp.get());
}

class SmoothSolver : public ::testing::TestWithParam<mrf::SmoothMethod> {};

TEST_P(SmoothSolver, ReachesTheOptimumOfAnOutsideLpSolver) {
  constexpr int kVariables = 9;
  Random random(4);
  int loose = 0;
  for (int trial = 0; trial < 24; ++trial) {
    mrf::FactorGraph graph = random_chain(random, kVariables, 3, Costs::kUniform);
    // Falling indices keep these out of the chain of triples, and joining pairs changes no relaxation.
    for (int last = 0; last + 4 < kVariables; ++last) {
      add_random_factor(graph, random, {last + 4, last + 3, last + 1, last}, Costs::kUniform);
      add_random_factor(graph, random, {last + 4, last}, Costs::kUniform);
    }
    const bool joins = trial % 2 == 0;
    const mrf::Solution solution = mrf::solve_smoothed(graph, {.method = GetParam(), .joins_cliques = joins});
    EXPECT_NEAR(solution.lower_bound, lp_optimum(graph, joins ? kVariables - 2 : 0), 1e-3) << trial;
    EXPECT_EQ(solution.stop_reason,
              solution.certified() ? mrf::StopReason::kOptimal : mrf::StopReason::kConverged)
        << trial;
    loose += solution.certified() ? 0 : 1;
  }
  EXPECT_GT(loose, 8);
}

INSTANTIATE_TEST_SUITE_P(Methods, SmoothSolver,
                         ::testing::Values(mrf::SmoothMethod::kNewton, mrf::SmoothMethod::kQuasiNewton,
                                           mrf::SmoothMethod::kFista));

}  // namespace
}  // namespace fanpose::test
