#include "fanpose/mrf/factor_graph.h"

#include <cmath>

#include "fanpose/mrf/uai.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(FactorGraph, TheLastVariableChangesFastest) {
  mrf::FactorGraph graph;
  graph.add_variable(2);
  graph.add_variable(3);
  graph.add_factor({1, 0}, {0, 1, 2, 3, 4, 5});
  EXPECT_EQ(graph.energy(mrf::Labels{1, 1}), 3);
}

TEST(FactorGraph, RefusesFactorsThatDoNotFit) {
  mrf::FactorGraph graph;
  graph.add_variable(2);
  EXPECT_THROW(graph.add_factor({0}, {1, 2, 3}), std::invalid_argument);
  EXPECT_THROW(graph.add_factor({1}, {1, 2}), std::invalid_argument);
  EXPECT_THROW(graph.add_factor({0, 0}, {1, 2, 3, 4}), std::invalid_argument);
  EXPECT_THROW(graph.add_factor({0}, {1, NAN}), std::invalid_argument);
}

TEST(Uai, WritesPotentialsAndRefusesOnesThatWouldUnderflow) {
  mrf::FactorGraph graph;
  graph.add_factor({graph.add_variable(2)}, {0, mrf::kForbidden});
  EXPECT_EQ(mrf::format_uai(graph), "MARKOV\n1\n2 \n1\n1 0\n\n2\n1 0 \n");
  graph.add_factor({0}, {0, 800});
  EXPECT_THROW(mrf::format_uai(graph), std::range_error);
}

}  // namespace
}  // namespace fanpose::test
