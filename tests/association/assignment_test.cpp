#include "fanpose/association/assignment.h"

#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(GreedyAssignment, TakesTheCheapestPairsAndUsesEachRowAndColumnOnce) {
  EXPECT_THAT(assign_greedily({{3, 1, 1}, {2, 1, 0}, {1, 0, 0}, {1.5, 0, 1}, {4, 2, 1}}),
              ElementsAre(Assignment{1, 0, 0}, Assignment{3, 1, 1}));
  EXPECT_THAT(assign_greedily({{1, 5, 0}, {1, 2, 0}}), ElementsAre(Assignment{1, 2, 0}));
}

}  // namespace
}  // namespace fanpose::test
