#include "fanpose/mrf/block_marginals.h"

#include <algorithm>
#include <cmath>

namespace fanpose::mrf {
namespace {

struct Block {
  std::vector<int> variables;
  std::vector<const Factor*> inner_factors;  ///< on two of them or more
};

std::vector<Block> cut_into_blocks(const FactorGraph& graph, const Fans& fans,
                                   std::vector<size_t>& block_of) {
  constexpr double kMaxLabellings = 256;
  std::vector<Block> blocks;
  for (const std::vector<int>& fan : fans) {
    double labellings = kForbidden;
    for (const int variable : fan) {
      labellings *= graph.label_count(variable);
      if (labellings > kMaxLabellings) {
        labellings = graph.label_count(variable);
        blocks.emplace_back();
      }
      blocks.back().variables.push_back(variable);
      block_of[variable] = blocks.size() - 1;
    }
  }
  return blocks;
}

}  // namespace

std::vector<double> block_marginals(const FactorGraph& graph, const Labels& labels, const Fans& fans,
                                    double temperature) {
  std::vector<size_t> block_of(labels.size());
  std::vector<Block> blocks = cut_into_blocks(graph, fans, block_of);
  std::vector<size_t> starts(labels.size() + 1);
  for (int variable = 0; variable < graph.variable_count(); ++variable)
    starts[variable + 1] = starts[variable] + graph.label_count(variable);

  // A factor that reaches into a block with one variable is a unary there.
  std::vector<double> unaries(starts.back());
  Labels trial = labels;
  for (const Factor& factor : graph.factors()) {
    for (const int variable : factor.variables) {
      const auto is_in_block = [&](int other) { return block_of[other] == block_of[variable]; };
      if (std::ranges::count_if(factor.variables, is_in_block) == 1) {
        for (int& label = trial[variable] = 0; label < graph.label_count(variable); ++label)
          unaries[starts[variable] + label] += graph.cost(factor, trial);
        trial[variable] = labels[variable];
      } else if (*std::ranges::find_if(factor.variables, is_in_block) == variable) {
        blocks[block_of[variable]].inner_factors.push_back(&factor);
      }
    }
  }

  std::vector<double> marginals(starts.back());
  std::vector<double> weights;
  for (const auto& [variables, inner_factors] : blocks) {
    const std::vector<int> counts = graph.label_counts(variables);
    Labels own(variables.size());
    weights.clear();
    do {
      double& energy = weights.emplace_back();
      for (size_t member = 0; member < own.size(); ++member)
        energy += unaries[starts[variables[member]] + (trial[variables[member]] = own[member])];
      for (const Factor* factor : inner_factors) energy += graph.cost(*factor, trial);
    } while (next_combination(own, counts));
    for (const int variable : variables) trial[variable] = labels[variable];

    const double least = std::ranges::min(weights);
    double total = 0;
    constexpr double kLostInRounding = -37;
    for (double& weight : weights) {
      const double exponent = (least - weight) / temperature;
      total += weight = exponent < kLostInRounding ? 0 : std::exp(exponent);
    }
    for (const double weight : weights) {
      for (size_t member = 0; weight > 0 && member < own.size(); ++member)
        marginals[starts[variables[member]] + own[member]] += weight / total;
      next_combination(own, counts);
    }
  }
  return marginals;
}

}  // namespace fanpose::mrf
