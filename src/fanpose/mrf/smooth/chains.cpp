#include "fanpose/mrf/smooth/chains.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "fanpose/mrf/smooth/sum_product.h"

namespace fanpose::mrf {
namespace {

using Cliques = std::vector<const Factor*>;

/// A chain lists the combinations that neighbouring cliques share, which must not dwarf a pattern.
bool can_slide(const Factor& factor) {
  constexpr double kFewStates = 4096;
  if (!factor.pattern) return true;
  const std::vector<int>& counts = factor.pattern->label_counts();
  return combinations_of(counts) / std::min(counts.front(), counts.back()) <=
         kFewStates + 4.0 * static_cast<double>(factor.pattern->entries().size());
}

std::vector<Cliques> join_cliques(const FactorGraph& graph, bool joins) {
  std::multimap<std::vector<int>, const Factor*> by_start;
  for (const Factor& factor : graph.factors()) {
    if (joins && factor.variables.size() >= 2 && can_slide(factor))
      by_start.emplace(std::vector(factor.variables.begin(), factor.variables.end() - 1), &factor);
  }
  std::vector<Cliques> runs;
  std::vector<bool> is_taken(graph.factors().size());
  std::vector<size_t> last_run(graph.variable_count());
  for (const Factor& first : graph.factors()) {
    if (first.variables.size() < 2 || is_taken[&first - graph.factors().data()]) continue;
    Cliques& run = runs.emplace_back();
    for (const Factor* next = &first; next != nullptr;) {
      run.push_back(next);
      is_taken[next - graph.factors().data()] = true;
      for (const int variable : next->variables) last_run[variable] = runs.size();
      if (!can_slide(*next)) break;
      auto [follower, end] =
          by_start.equal_range(std::vector(next->variables.begin() + 1, next->variables.end()));
      for (next = nullptr; follower != end && next == nullptr;) {
        const Factor* factor = follower->second;
        if (is_taken[factor - graph.factors().data()]) {
          follower = by_start.erase(follower);
        } else if (last_run[(follower++)->second->variables.back()] != runs.size()) {
          next = factor;
        }
      }
    }
  }
  return runs;
}

/// Makes each stage once, so that chains of the same patterns can share vectors.
class StageMaker {
 public:
  StageMaker(const FactorGraph& graph, std::deque<Stage>& stages) : graph_(graph), stages_(stages) {}

  /// With all combinations of the variables as its last states.
  Chain open(std::span<const int> variables) {
    Chain chain{{variables.begin(), variables.end()}};
    int states = 1;
    for (const int label_count : graph_.label_counts(variables)) {
      const Stage*& stage = opening_[{states, label_count}];
      if (stage == nullptr) stage = &stages_.emplace_back(opening_stage(states, label_count));
      chain.stages.push_back(stage);
      states *= label_count;
    }
    return chain;
  }

  Chain chain_of(const Cliques& cliques) {
    const Factor& first = *cliques.front();
    if (cliques.size() == 1 && first.pattern) {
      std::vector<const Stage*>& alone = alone_[first.pattern.get()];
      if (alone.empty()) {
        for (Stage& stage : pattern_stages(*first.pattern))
          alone.push_back(&stages_.emplace_back(std::move(stage)));
      }
      return {first.variables, alone};
    }
    Chain chain = open(std::span(first.variables).first(first.variables.size() - 1));
    for (const Factor* clique : cliques) {
      const Stage*& stage = sliding_[clique->pattern.get()];
      if (stage == nullptr || !clique->pattern)
        stage = &stages_.emplace_back(sliding_stage(*clique, graph_.label_counts(clique->variables)));
      chain.variables.push_back(clique->variables.back());
      chain.stages.push_back(stage);
    }
    return chain;
  }

 private:
  const FactorGraph& graph_;
  std::deque<Stage>& stages_;
  std::map<std::pair<int, int>, const Stage*> opening_;
  std::map<const Pattern*, const Stage*> sliding_;
  std::map<const Pattern*, std::vector<const Stage*>> alone_;
};

}  // namespace

Chains::Chains(const FactorGraph& graph, bool joins_cliques) {
  StageMaker maker(graph, stages_);
  // The order must not depend on addresses, or sums would round differently from run to run.
  std::map<std::vector<const Stage*>, size_t> kind_of;
  std::vector<std::vector<Chain>> kinds;
  std::vector<bool> is_copied(graph.variable_count());
  const auto add = [&](Chain chain) {
    for (const int variable : chain.variables) is_copied[variable] = true;
    const size_t kind = kind_of.try_emplace(chain.stages, kinds.size()).first->second;
    (kind < kinds.size() ? kinds[kind] : kinds.emplace_back()).push_back(std::move(chain));
  };
  for (const Cliques& cliques : join_cliques(graph, joins_cliques)) add(maker.chain_of(cliques));
  for (int variable = 0; variable < graph.variable_count(); ++variable) {
    if (!is_copied[variable]) add(maker.open({&variable, 1}));
  }
  for (std::vector<Chain>& kind : kinds) std::ranges::move(kind, std::back_inserter(chains_));
  for (Chain& chain : chains_) {
    chain.first_slot = slot_count_;
    for (const Stage* stage : chain.stages) {
      slot_count_ += stage->label_count;
      arc_count_ += std::ssize(stage->arcs);
    }
  }
}

void Chains::set_temperature(double temperature) {
  for (Stage& stage : stages_) {
    stage.weights.clear();
    for (const auto& [from, cost, undercuts] : stage.arcs) {
      const double share = cost < undercuts ? -std::expm1((cost - undercuts) / temperature) : 0;
      const double power =
          std::max(kLeastOffset, std::log2(share) - cost / temperature * std::numbers::log2e);
      stage.weights.push_back({std::exp2(power - std::floor(power)), std::floor(power)});
    }
  }
}

}  // namespace fanpose::mrf
