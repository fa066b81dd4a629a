#include "fanpose/mrf/smooth/stage.h"

#include <algorithm>

namespace fanpose::mrf {
namespace {

/// The arc of an entry, beside a path that charges the default for everything that costs no more.
Stage::Arc entry_arc(int from, double cost, const Pattern& pattern) {
  return {from, cost, cost <= pattern.default_cost() ? pattern.default_cost() : kForbidden};
}

}  // namespace

Stage opening_stage(int states, int label_count) {
  Stage stage{label_count};
  for (int state = 0; state < states; ++state) {
    for (int label = 0; label < label_count; ++label) {
      stage.arcs.push_back({state - states});
      stage.end_state(label);
    }
  }
  return stage;
}

Stage sliding_stage(const Factor& factor, std::span<const int> label_counts) {
  const int firsts = label_counts.front();
  const int lasts = label_counts.back();
  const int middles = static_cast<int>(combinations_of(label_counts.subspan(1, label_counts.size() - 2)));
  const int states = middles * lasts;
  const auto from = [&](int first, int state) { return (first - firsts) * middles + state / lasts; };
  const Pattern* pattern = factor.pattern.get();
  Stage stage{lasts};

  std::vector<std::vector<const Pattern::Entry*>> entries_of(pattern != nullptr ? states : 0);
  if (pattern != nullptr) {
    for (const Pattern::Entry& entry : pattern->entries())
      entries_of[pattern->place_of(entry) % states].push_back(&entry);
    for (int middle = 0; middle < middles; ++middle) {
      for (int first = 0; first < firsts; ++first) stage.arcs.push_back({from(first, middle * lasts)});
      stage.end_pool();
    }
  }
  std::vector<double> costs(firsts);
  for (int state = 0; state < states; ++state) {
    const auto is_cheap = [&](const Pattern::Entry* entry) { return entry->cost <= pattern->default_cost(); };
    if (pattern != nullptr && std::ranges::all_of(entries_of[state], is_cheap)) {
      stage.arcs.push_back({state / lasts, pattern->default_cost()});
      for (const Pattern::Entry* entry : entries_of[state])
        stage.arcs.push_back(entry_arc(from(entry->labels[0], state), entry->cost, *pattern));
    } else {
      // A dear entry would have to be subtracted from its pool, which cancels badly when it is cold.
      for (int first = 0; first < firsts; ++first)
        costs[first] = pattern != nullptr ? pattern->default_cost()
                                          : factor.costs[static_cast<size_t>(first) * states + state];
      if (pattern != nullptr) {
        for (const Pattern::Entry* entry : entries_of[state]) costs[entry->labels[0]] = entry->cost;
      }
      for (int first = 0; first < firsts; ++first) stage.arcs.push_back({from(first, state), costs[first]});
    }
    stage.end_state(state % lasts);
  }
  return stage;
}

std::vector<Stage> pattern_stages(const Pattern& pattern) {
  const std::vector<Pattern::Remainder> remainders = pattern.remainders();
  // Where each entry's and each remainder's path has got to, counted back from the next stage.
  std::vector<int> entry_ends(pattern.entries().size(), -1);
  std::vector<int> remainder_ends(remainders.size(), -1);
  int free_states = 0;
  int states = 0;
  std::vector<Stage> stages;
  for (const int label_count : pattern.label_counts()) {
    const size_t member = stages.size();
    Stage& stage = stages.emplace_back(Stage{label_count});
    // The first states, one for each label, carry the remainders once these are free to take any label.
    for (int state = 0; state < free_states; ++state) stage.arcs.push_back({state - states});
    stage.end_pool();
    for (int label = 0; label < label_count; ++label) {
      stage.arcs.push_back({0});
      for (size_t index = 0; index < remainders.size(); ++index) {
        if (remainders[index].prefix.size() == member &&
            std::ranges::binary_search(remainders[index].next_labels, label))
          stage.arcs.push_back({remainder_ends[index], pattern.default_cost()});
      }
      stage.end_state(label);
    }
    const auto extend = [&](const Stage::Arc& arc, int label) {
      stage.arcs.push_back(arc);
      stage.end_state(label);
      return stage.node_count() - 1;
    };
    for (size_t index = 0; index < entry_ends.size(); ++index) {
      const auto& [labels, cost] = pattern.entries()[index];
      entry_ends[index] =
          extend(member == 0 ? entry_arc(-1, cost, pattern) : Stage::Arc{entry_ends[index]}, labels[member]);
    }
    for (size_t index = 0; index < remainders.size(); ++index) {
      if (member < remainders[index].prefix.size())
        remainder_ends[index] = extend({remainder_ends[index]}, remainders[index].prefix[member]);
    }
    for (std::vector<int>* ends : {&entry_ends, &remainder_ends}) {
      for (int& end : *ends) end -= stage.node_count();
    }
    free_states = label_count;
    states = stage.state_count();
  }
  return stages;
}

}  // namespace fanpose::mrf
