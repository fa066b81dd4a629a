#pragma once

#include <cstdint>
#include <random>

namespace fanpose {

/// Seeded draws that are the same with every standard library, which std's distributions are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }

  /// From 0 to count - 1.
  int index(int count) { return static_cast<int>(engine_() % count); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace fanpose
