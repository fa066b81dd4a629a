#include "fanpose/evaluation/matching.h"

#include <algorithm>

#include "fanpose/association/assignment.h"

namespace fanpose {

std::vector<std::optional<size_t>> match_people(std::span<const Pose> reported, std::span<const Pose> truths,
                                                std::span<const int> joints) {
  std::vector<Assignment> pairs;
  for (size_t truth = 0; truth < truths.size(); ++truth) {
    for (size_t person = 0; person < reported.size(); ++person) {
      double under_cap = 0;
      for (const int joint : joints) {
        if (!reported[person][joint] || !truths[truth][joint]) continue;
        under_cap += std::max(0.0, kErrorCapMm - (*reported[person][joint] - *truths[truth][joint]).norm());
      }
      if (under_cap > 0) pairs.emplace_back(-under_cap, truth, person);
    }
  }
  std::vector<std::optional<size_t>> matches(truths.size());
  for (const auto& [cost, truth, person] : assign_greedily(std::move(pairs))) matches[truth] = person;
  return matches;
}

}  // namespace fanpose
