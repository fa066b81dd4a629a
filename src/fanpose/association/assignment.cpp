#include "fanpose/association/assignment.h"

#include <algorithm>
#include <set>

namespace fanpose {

std::vector<Assignment> assign_greedily(std::vector<Assignment> candidates) {
  std::ranges::sort(candidates);
  std::set<size_t> taken_rows;
  std::set<size_t> taken_columns;
  std::vector<Assignment> accepted;
  for (const Assignment& candidate : candidates) {
    if (taken_rows.contains(candidate.row) || taken_columns.contains(candidate.column)) continue;
    taken_rows.insert(candidate.row);
    taken_columns.insert(candidate.column);
    accepted.push_back(candidate);
  }
  return accepted;
}

}  // namespace fanpose
