#include <algorithm>
#include <cmath>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/mrf/number_stream.h"
#include "fanpose/mrf/uai.h"

namespace fanpose::mrf {
namespace {

constexpr int kMaxVariables = 10'000'000;
constexpr int kMaxLabelsInAll = 50'000'000;
constexpr int kMaxFactors = 50'000'000;
constexpr int kMaxFactorOrder = 32;

class UaiParser {
 public:
  UaiParser(const fs::path& file, int threads) : file_(file), numbers_(file, kMaxLargeFileBytes, threads) {
    const std::string name = to_lower(file.filename().string());
    holds_logarithms_ = name.ends_with(".lg") || name.ends_with(".lg.xz") || name.ends_with(".lg.gz");
  }

  FactorGraph parse() {
    if (const std::string kind = to_lower(numbers_.keyword()); kind != "markov" && kind != "bayes") {
      throw InputError(
          file_, 1, fmt::format("a UAI model starts with MARKOV or BAYES, not '{:.40}'", numbers_.keyword()));
    }
    int labels_left = kMaxLabelsInAll;
    for (int left = whole_number("the number of variables", 0, kMaxVariables); left > 0; --left) {
      const int variable = graph_.add_variable(whole_number("a variable's number of labels", 1, labels_left));
      labels_left -= graph_.label_count(variable);
    }
    std::vector<std::vector<int>> scopes;
    for (int left = whole_number("the number of factors", 0, kMaxFactors); left > 0; --left)
      scopes.push_back(scope());
    for (size_t index = 0; index < scopes.size(); ++index) {
      std::vector<double> costs = table(index, scopes[index]);
      graph_.add_factor(std::move(scopes[index]), std::move(costs));
    }
    const NumberStream::Word extra = numbers_.next() ? numbers_.last_word() : numbers_.stopping_word();
    if (!extra.text.empty()) throw error_at(extra, "the end of the file after the last table");
    return std::move(graph_);
  }

 private:
  [[nodiscard]] InputError error_at(const NumberStream::Word& word, std::string_view expected) const {
    return {file_, word.line,
            word.text.empty() ? fmt::format("the file ends where {} should be", expected)
                              : fmt::format("expected {}, not '{:.40}'", expected, word.text)};
  }

  /// The next number, which must be `allowed`. `expected` describes it, and is only called on a fault.
  double number(auto allowed, auto expected) {
    const std::optional<double> value = numbers_.next();
    if (!value || !allowed(*value))
      throw error_at(value ? numbers_.last_word() : numbers_.stopping_word(), expected());
    return *value;
  }

  int whole_number(std::string_view what, int least, int most) {
    return static_cast<int>(
        number([&](double value) { return value >= least && value <= most && value == std::floor(value); },
               [&] { return fmt::format("{} ({} to {})", what, least, most); }));
  }

  std::vector<int> scope() {
    std::vector<int> variables;
    for (int left = whole_number("a factor's number of variables", 0, kMaxFactorOrder); left > 0; --left) {
      variables.push_back(whole_number("a variable's index", 0, graph_.variable_count() - 1));
      if (std::ranges::count(variables, variables.back()) > 1)
        throw error_at(numbers_.last_word(), "a variable that is not yet in this factor");
    }
    return variables;
  }

  std::vector<double> table(size_t factor, const std::vector<int>& variables) {
    double entries = 1;
    for (const int variable : variables) entries *= graph_.label_count(variable);
    number([&](double value) { return value == entries; },
           [&] { return fmt::format("the size of factor {}'s table, {:.0f}", factor, entries); });
    std::vector<double> costs;
    costs.reserve(static_cast<size_t>(std::min(entries, 1e6)));
    const double least = holds_logarithms_ ? -kForbidden : 0;
    while (static_cast<double>(costs.size()) < entries) {
      // The limit keeps a sum of many costs finite.
      const double value = number(
          [&](double entry) {
            return entry == least ||
                   (entry > least && std::abs(entry) < (holds_logarithms_ ? 1e290 : kForbidden));
          },
          [&] {
            return fmt::format(
                fmt::runtime(holds_logarithms_ ? "a logarithm of factor {}"
                                               : "a potential of factor {} (0, or 1e-308 to 1e308; a file of "
                                                 "logarithms must end in .LG)"),
                factor);
          });
      costs.push_back(holds_logarithms_ ? -value : -std::log(value));
    }
    return costs;
  }

  const fs::path& file_;
  NumberStream numbers_;
  bool holds_logarithms_ = false;
  FactorGraph graph_;
};

}  // namespace

FactorGraph read_uai(const fs::path& file, int threads) { return UaiParser(file, threads).parse(); }

}  // namespace fanpose::mrf
