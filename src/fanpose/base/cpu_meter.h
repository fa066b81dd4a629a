#pragma once

#include <atomic>
#include <ctime>

namespace fanpose {

/// Estimates the processor time of one kind of work as the sum of the wall times of its scopes, on all
/// threads.
class CpuMeter {
 public:
  /// Counts one core for as long as it lives, since a thread may hand its work to another and wait.
  class Scope {
   public:
    explicit Scope(CpuMeter& meter) : meter_(meter) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { meter_.seconds_ += seconds_on(CLOCK_MONOTONIC) - start_seconds_; }

   private:
    CpuMeter& meter_;
    double start_seconds_ = seconds_on(CLOCK_MONOTONIC);
  };

  static CpuMeter decoding;
  static CpuMeter networks;

  [[nodiscard]] double seconds() const { return seconds_; }
  static double process_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

 private:
  static double seconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  std::atomic<double> seconds_ = 0;
};

inline CpuMeter CpuMeter::decoding;
inline CpuMeter CpuMeter::networks;

}  // namespace fanpose
