#include "fanpose/mrf/pattern.h"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

namespace fanpose::mrf {

Pattern::Pattern(std::vector<int> label_counts, std::vector<Entry> entries, double default_cost)
    : label_counts_(std::move(label_counts)), entries_(std::move(entries)), default_cost_(default_cost) {
  const auto require = [](bool condition, const char* fault) {
    if (!condition) throw std::invalid_argument(fmt::format("a pattern {}", fault));
  };
  require(!label_counts_.empty() && std::ranges::min(label_counts_) > 0,
          "needs variables, each with a label");
  require(default_cost > -kForbidden, "has a default cost that is NaN or minus infinity");
  for (const auto& [labels, cost] : entries_) {
    require(std::ranges::equal(labels, label_counts_,
                               [](int label, int count) { return label >= 0 && label < count; }),
            "has an entry whose labels do not fit its variables");
    require(cost > -kForbidden, "has a cost that is NaN or minus infinity");
    range_.add(cost);
  }
  std::ranges::sort(entries_, {}, &Entry::labels);
  require(std::ranges::adjacent_find(entries_, {}, &Entry::labels) == entries_.end(),
          "has two entries for the same labels");
  if (static_cast<double>(entries_.size()) < combinations_of(label_counts_)) range_.add(default_cost);
}

double Pattern::cost(std::span<const int> variables, std::span<const int> labels) const {
  const auto lead_over = [&](const Entry& entry) {
    for (size_t member = 0; member < variables.size(); ++member) {
      if (const int lead = labels[variables[member]] - entry.labels[member]; lead != 0) return lead;
    }
    return 0;
  };
  const auto found =
      std::ranges::partition_point(entries_, [&](const Entry& entry) { return lead_over(entry) > 0; });
  return found != entries_.end() && lead_over(*found) == 0 ? found->cost : default_cost_;
}

std::vector<Pattern::Remainder> Pattern::remainders() const {
  if (default_cost_ == kForbidden) return {};
  std::map<Labels, std::set<int>> towards_dearer = {{{}, {}}};
  for (const auto& [labels, cost] : entries_) {
    if (cost <= default_cost_) continue;
    for (auto next = labels.begin(); next != labels.end(); ++next)
      towards_dearer[Labels(labels.begin(), next)].insert(*next);
  }
  std::vector<Remainder> remainders;
  for (const auto& [prefix, taken] : towards_dearer) {
    Remainder remainder{prefix};
    for (int label = 0; label < label_counts_[prefix.size()]; ++label) {
      if (!taken.contains(label)) remainder.next_labels.push_back(label);
    }
    if (!remainder.next_labels.empty()) remainders.push_back(std::move(remainder));
  }
  return remainders;
}

size_t Pattern::place_of(const Entry& entry) const {
  size_t place = 0;
  for (size_t member = 0; member < label_counts_.size(); ++member)
    place = place * label_counts_[member] + entry.labels[member];
  return place;
}

std::vector<double> Pattern::table() const {
  const double size = combinations_of(label_counts_);
  if (size > kMaxTableEntries)
    throw std::length_error(fmt::format("a pattern of {:.3g} combinations is too large for a table", size));
  std::vector<double> costs(static_cast<size_t>(size), default_cost_);
  for (const Entry& entry : entries_) costs[place_of(entry)] = entry.cost;
  return costs;
}

}  // namespace fanpose::mrf
