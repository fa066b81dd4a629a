#include "fanpose/parallel/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <opencv2/core/utility.hpp>

namespace fanpose {

int get_available_thread_count() { return tbb::task_arena().max_concurrency(); }

void run_with_threads(int threads, const std::function<void()>& work) {
  // Our loops already fill the cores, and OpenCV's own threads would only contend with them.
  cv::setNumThreads(0);
  tbb::task_arena(std::min(threads, get_available_thread_count())).execute(work);
}

int get_current_thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::pair<size_t, std::exception_ptr> first_failure(count, nullptr);
  // An exception that reached TBB would cancel the other calls' inner loops, which would then return half
  // done.
  const auto take_calls = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < first_failure.first) first_failure = {index, std::current_exception()};
      }
    }
  };
  tbb::this_task_arena::isolate([&] {
    tbb::task_group helpers;
    for (size_t helper = 1; helper < std::min<size_t>(count, get_current_thread_count()); ++helper)
      helpers.run(take_calls);
    helpers.run_and_wait(take_calls);
  });
  if (first_failure.second) std::rethrow_exception(first_failure.second);
}

void parallel_for_blocks(size_t count, const std::function<void(size_t)>& work) {
  const size_t stretches = std::min<size_t>(count, get_current_thread_count());
  std::atomic<bool> has_failed = false;
  parallel_for(stretches, [&](size_t stretch) {
    try {
      for (size_t index = count * stretch / stretches;
           index < count * (stretch + 1) / stretches && !has_failed; ++index)
        work(index);
    } catch (...) {
      has_failed = true;
      throw;
    }
  });
}

}  // namespace fanpose
