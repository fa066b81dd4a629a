#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

namespace fanpose {

/// The number of cores that this process may use.
int get_available_thread_count();

/// Runs `work` so that the loops in it share this many threads.
void run_with_threads(int threads, const std::function<void()>& work);

/// The number of threads that the enclosing run_with_threads() gave.
int get_current_thread_count();

/// Calls `work` for 0 to count - 1 on the free threads, starting the calls in that order. Loops may nest: a
/// thread that waits for an inner loop takes no outer work meanwhile, so there is at most one frame in memory
/// for each thread. An exception stops new calls from starting, and is thrown here.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

/// Like parallel_for(), but each thread takes one stretch of the indices in rising order. A video's reader
/// then never decodes its way through another thread's frames.
void parallel_for_blocks(size_t count, const std::function<void(size_t)>& work);

/// Calls `make` as parallel_for() does, and `take` with each result, one at a time and in order. Each thread
/// holds one result at most.
void parallel_for_ordered(size_t count, const auto& make, const auto& take) {
  std::mutex mutex;
  std::condition_variable turn_has_passed;
  size_t turn = 0;
  bool has_failed = false;
  parallel_for(count, [&](size_t index) {
    std::unique_lock lock(mutex, std::defer_lock);
    try {
      const auto result = make(index);
      lock.lock();
      turn_has_passed.wait(lock, [&] { return turn == index || has_failed; });
      if (!has_failed) take(result);
      ++turn;
      lock.unlock();
      turn_has_passed.notify_all();
    } catch (...) {
      if (!lock) lock.lock();
      has_failed = true;
      turn_has_passed.notify_all();
      throw;
    }
  });
}

/// Told of each finished frame, from any thread.
using FrameProgress = std::function<void(size_t total_frames)>;

}  // namespace fanpose
