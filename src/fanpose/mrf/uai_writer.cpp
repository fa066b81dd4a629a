#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fanpose/mrf/uai.h"

namespace fanpose::mrf {

std::string format_uai(const FactorGraph& graph) {
  std::string text = fmt::format("MARKOV\n{}\n", graph.variable_count());
  const auto out = std::back_inserter(text);
  for (int variable = 0; variable < graph.variable_count(); ++variable) {
    fmt::format_to(out, "{} ", graph.label_count(variable));
  }
  fmt::format_to(out, "\n{}\n", graph.factors().size());
  for (const Factor& factor : graph.factors()) {
    fmt::format_to(out, "{} {}\n", factor.variables.size(), fmt::join(factor.variables, " "));
  }
  for (const Factor& factor : graph.factors()) {
    const std::vector<double> costs = factor.pattern ? factor.pattern->table() : factor.costs;
    fmt::format_to(out, "\n{}\n", costs.size());
    for (const double cost : costs) {
      const double potential = std::exp(-cost);
      if (cost != kForbidden && !std::isnormal(potential)) {
        throw std::range_error(fmt::format("a UAI potential cannot hold the cost {}", cost));
      }
      fmt::format_to(out, "{} ", potential);
    }
    text += '\n';
  }
  return text;
}

}  // namespace fanpose::mrf
