#include "fanpose/parallel/parallel.h"

#include <atomic>

#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(Parallel, NestedLoopsMakeEachCallOnce) {
  std::vector<std::atomic<int>> calls(400);
  run_with_threads(4, [&] {
    parallel_for(20,
                 [&](size_t outer) { parallel_for(20, [&](size_t inner) { ++calls[20 * outer + inner]; }); });
  });
  EXPECT_EQ(std::ranges::count(calls, 1, [](const std::atomic<int>& count) { return count.load(); }), 400);
}

TEST(Parallel, TheEarliestFailureIsTheOneThrown) {
  const auto fail_from_five = [](size_t index) {
    if (index >= 5) throw InputError(fmt::format("call {}", index));
  };
  EXPECT_THAT([&] { parallel_for(1000, fail_from_five); }, throws_input_error("call 5"));
}

TEST(ParallelInOrder, TakesResultsInOrderAndSurvivesAFailure) {
  std::vector<size_t> taken;
  const auto take = [&](size_t value) { taken.push_back(value); };
  parallel_for_ordered(500, [](size_t index) { return index; }, take);
  EXPECT_EQ(taken.size(), 500);
  EXPECT_TRUE(std::ranges::is_sorted(taken));
  EXPECT_THROW(parallel_for_ordered(
                   500, [](size_t index) { return index == 100 ? throw std::range_error("") : index; }, take),
               std::range_error);
}

}  // namespace
}  // namespace fanpose::test
