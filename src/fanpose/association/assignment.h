#pragma once

#include <compare>
#include <cstddef>
#include <vector>

namespace fanpose {

/// A permitted pair of a row and a column, such as a track and a detection.
struct Assignment {
  double cost = 0;
  size_t row = 0;
  size_t column = 0;

  auto operator<=>(const Assignment&) const = default;
};

/// Accepts `candidates` in order of increasing cost, skipping each whose row or column is taken. Ties go to
/// the lower row, then the lower column.
std::vector<Assignment> assign_greedily(std::vector<Assignment> candidates);

}  // namespace fanpose
