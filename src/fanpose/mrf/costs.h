#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

namespace fanpose::mrf {

/// The cost of a combination of labels that may not occur.
inline constexpr double kForbidden = std::numeric_limits<double>::infinity();

/// The most entries that a solver makes of patterns or higher-order factors: 4 GB.
inline constexpr double kMaxTableEntries = 5e8;

/// One label for each variable.
using Labels = std::vector<int>;

struct CostRange {
  double least = kForbidden;
  double most_finite = -kForbidden;

  void add(double cost) {
    least = std::min(least, cost);
    most_finite = std::max(most_finite, cost < kForbidden ? cost : most_finite);
  }
  static CostRange of(std::span<const double> costs) {
    CostRange range;
    for (const double cost : costs) range.add(cost);
    return range;
  }
};

/// A double, since it can pass any integer's range.
inline double combinations_of(std::span<const int> label_counts) {
  double product = 1;
  for (const int count : label_counts) product *= count;
  return product;
}

/// Steps to the next combination, the last label fastest. After the last one it returns to the first, and
/// false.
inline bool next_combination(std::span<int> labels, std::span<const int> label_counts) {
  for (size_t place = labels.size(); place-- > 0;) {
    if (++labels[place] < label_counts[place]) return true;
    labels[place] = 0;
  }
  return false;
}

}  // namespace fanpose::mrf
