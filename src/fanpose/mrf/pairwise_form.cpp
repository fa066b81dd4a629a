#include "fanpose/mrf/pairwise_form.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace fanpose::mrf {
namespace {

/// `room` is the number of table entries that may still be made.
void take_room(double& room, double entries) {
  room -= entries;
  if (room < 0)
    throw std::length_error(
        fmt::format("the higher-order and sparse factors need over {:g} table entries; the smoothed methods "
                    "need far fewer",
                    kMaxTableEntries));
}

/// The labels of a variable that stands for a factor.
class Combinations {
 public:
  Combinations(std::vector<int> label_counts, double& room)
      : label_counts_(std::move(label_counts)), agreements_(label_counts_.size()), room_(room) {}

  /// The members after `labels` may take any label, but the first of them only one of `next_labels`.
  void add(double cost, std::span<const int> labels, std::span<const int> next_labels = {}) {
    costs_.push_back(cost);
    for (size_t member = 0; member < label_counts_.size(); ++member) {
      take_room(room_, label_counts_[member]);
      std::vector<double>& table = agreements_[member];
      const size_t row = table.size();
      table.resize(row + label_counts_[member], member > labels.size() ? 0 : kForbidden);
      if (member > labels.size()) continue;
      for (const int label : member < labels.size() ? labels.subspan(member, 1) : next_labels)
        table[row + label] = 0;
    }
  }

  void move_into(FactorGraph& graph, std::span<const int> members) {
    if (costs_.empty()) return graph.add_factor({}, {kForbidden});
    const int variable = graph.add_variable(static_cast<int>(costs_.size()));
    graph.add_factor({variable}, std::move(costs_));
    for (size_t member = 0; member < members.size(); ++member)
      graph.add_factor({variable, members[member]}, std::move(agreements_[member]));
  }

 private:
  std::vector<int> label_counts_;
  std::vector<double> costs_;
  std::vector<std::vector<double>> agreements_;
  double& room_;
};

/// For each dense factor of three variables or more, the smaller ones that lie within it. Minimising them
/// together tightens the bound.
std::vector<std::vector<const Factor*>> absorbed_factors(const FactorGraph& graph,
                                                         std::vector<bool>& is_absorbed) {
  const std::vector<Factor>& factors = graph.factors();
  const std::vector<std::vector<int>> factors_of = graph.factors_by_variable();
  std::vector<std::vector<const Factor*>> absorbed(factors.size());
  for (size_t index = 0; index < factors.size(); ++index) {
    const std::vector<int>& members = factors[index].variables;
    if (members.size() < 2) continue;
    const int quietest =
        std::ranges::min(members, {}, [&](int variable) { return factors_of[variable].size(); });
    std::optional<int> host;
    for (const int other : factors_of[quietest]) {
      const std::vector<int>& others = factors[other].variables;
      const auto is_among_others = [&](int variable) { return std::ranges::count(others, variable) > 0; };
      if (!factors[other].pattern && others.size() > (host ? factors[*host].variables : members).size() &&
          std::ranges::all_of(members, is_among_others))
        host = other;
    }
    if (host) absorbed[*host].push_back(&factors[index]);
    is_absorbed[index] = host.has_value();
  }
  return absorbed;
}

}  // namespace

std::optional<FactorGraph> pairwise_form(const FactorGraph& graph) {
  const std::vector<Factor>& factors = graph.factors();
  if (std::ranges::none_of(
          factors, [](const Factor& factor) { return factor.variables.size() > 2 || factor.pattern; }))
    return std::nullopt;
  FactorGraph pairwise;
  for (int variable = 0; variable < graph.variable_count(); ++variable)
    pairwise.add_variable(graph.label_count(variable));
  std::vector<bool> is_absorbed(factors.size());
  const std::vector<std::vector<const Factor*>> absorbed = absorbed_factors(graph, is_absorbed);
  Labels labelling(graph.variable_count());
  double room = kMaxTableEntries;
  for (size_t index = 0; index < factors.size(); ++index) {
    const auto& [members, costs, range, pattern] = factors[index];
    if (is_absorbed[index]) continue;
    if (members.size() <= 2) {
      if (pattern) take_room(room, combinations_of(pattern->label_counts()));
      pairwise.add_factor(members, pattern ? pattern->table() : costs);
      continue;
    }
    const std::vector<int> label_counts = graph.label_counts(members);
    Combinations combinations(label_counts, room);
    if (pattern) {
      for (const auto& [labels, cost] : pattern->entries()) {
        if (cost < kForbidden) combinations.add(cost, labels);
      }
      for (const auto& [prefix, next_labels] : pattern->remainders())
        combinations.add(pattern->default_cost(), prefix, next_labels);
    }
    Labels labels(members.size());
    for (double cost : costs) {
      for (size_t member = 0; member < members.size(); ++member) labelling[members[member]] = labels[member];
      for (const Factor* within : absorbed[index]) cost += graph.cost(*within, labelling);
      if (cost < kForbidden) combinations.add(cost, labels);
      next_combination(labels, label_counts);
    }
    combinations.move_into(pairwise, members);
  }
  return pairwise;
}

}  // namespace fanpose::mrf
