#include "fanpose/io/models/layout_yaml.h"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "fanpose/io/text/yaml_file.h"

namespace fanpose {
namespace {

constexpr int kLayoutFormat = 1;

}  // namespace

PairwiseJointPrior read_layout(const fs::path& file, const Skeleton& skeleton) {
  const YamlFile yaml(file);
  if (yaml.get<int>(yaml.root(), "format") != kLayoutFormat) throw InputError(file, "needs a newer fanpose");
  PairwiseJointPrior layout{yaml.get<std::vector<std::string>>(yaml.root(), "joints")};
  for (const YAML::Node& entry : yaml.get<std::vector<YAML::Node>>(yaml.root(), "pairs")) {
    const PairLayout pair{yaml.get<decltype(pair.length_costs)>(entry, "length"),
                          yaml.get<decltype(pair.direction_costs)>(entry, "direction")};
    const auto is_sane = [](double cost) { return std::abs(cost) < 50; };
    if (!std::ranges::all_of(pair.length_costs, is_sane) ||
        !std::ranges::all_of(pair.direction_costs, is_sane)) {
      throw yaml.error_at(entry, "a cost is not between -50 and 50");
    }
    layout.pairs.push_back(pair);
  }
  if (std::ssize(layout.pairs) !=
      PairwiseJointPrior::pair_index(0, static_cast<int>(std::min<size_t>(layout.joints.size(), 1000)))) {
    throw InputError(file, "needs one entry in 'pairs' for every two joints");
  }
  return layout.adapted_to(skeleton);
}

std::string format_layout(const PairwiseJointPrior& layout) {
  std::string text = fmt::format("# Written by fanpose fit-layout.\nformat: {}\njoints: [{}]\npairs:\n",
                                 kLayoutFormat, fmt::join(layout.joints, ", "));
  for (int later = 1; later < std::ssize(layout.joints); ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      const PairLayout& pair = layout.pairs[PairwiseJointPrior::pair_index(earlier, later)];
      text += fmt::format("  # {} to {}\n  - length: [{:.2f}]\n    direction: [{:.2f}]\n",
                          layout.joints[earlier], layout.joints[later], fmt::join(pair.length_costs, ", "),
                          fmt::join(pair.direction_costs, ", "));
    }
  }
  return text;
}

}  // namespace fanpose
