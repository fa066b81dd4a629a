#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace fanpose {

/// The value that a share of the others lie below, interpolated between the nearest two. Nothing for no
/// values.
inline std::optional<double> quantile(std::vector<double> values, double share) {
  if (values.empty()) return std::nullopt;
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto upper = values.begin() + static_cast<ptrdiff_t>(std::ceil(rank));
  std::ranges::nth_element(values, upper);
  const double lower_share = std::ceil(rank) - rank;
  return lower_share == 0
             ? *upper
             : (1 - lower_share) * *upper + lower_share * *std::max_element(values.begin(), upper);
}

inline std::optional<double> median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

}  // namespace fanpose
