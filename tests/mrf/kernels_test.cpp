#include "fanpose/mrf/kernels.h"

#include <hwy/targets.h>

#include "mrf/random_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

void expect_plain_loops_result(Random& random, int rows, int columns) {
  const std::vector<double> costs = random_costs(random, rows * columns, Costs::kForbidding);
  const std::vector<double> row_offsets = random_costs(random, rows, Costs::kForbidding);
  const std::vector<double> column_offsets = random_costs(random, columns, Costs::kForbidding);
  std::vector<double> of_rows(rows, mrf::kForbidden);
  std::vector<double> of_columns(columns, mrf::kForbidden);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      of_rows[row] = std::min(of_rows[row], costs[row * columns + column] + column_offsets[column]);
      of_columns[column] = std::min(of_columns[column], costs[row * columns + column] + row_offsets[row]);
    }
  }
  std::vector<double> minima(rows);
  mrf::row_minima({costs.data(), rows, columns}, column_offsets.data(), minima.data());
  EXPECT_EQ(minima, of_rows);
  minima = std::vector<double>(columns);
  mrf::column_minima({costs.data(), rows, columns}, row_offsets.data(), minima.data());
  EXPECT_EQ(minima, of_columns);
}

TEST(Kernels, EveryInstructionSetMatchesPlainLoops) {
  Random random(6);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (int rows = 1; rows <= 9; ++rows) {
      for (int columns = 1; columns <= 35; ++columns) expect_plain_loops_result(random, rows, columns);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace fanpose::test
