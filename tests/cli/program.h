#pragma once

#include <nlohmann/json.hpp>

#include "fanpose/base/text.h"
#include "support/files.h"

namespace fanpose::test {

using Json = nlohmann::json;

inline Outcome fanpose(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), FANPOSE_PROGRAM);
  return run(arguments);
}

/// What a call that must succeed prints.
inline std::string output_of(const std::vector<std::string>& arguments) {
  const Outcome outcome = fanpose(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

/// Each frame's one person.
inline std::vector<Json> people_in(const fs::path& results) {
  std::vector<Json> people;
  const std::string text = contents(results / "frames.jsonl");
  for (const std::string_view line : split_lines(text)) {
    const Json frame = Json::parse(line);
    EXPECT_LE(frame["people"].size(), 1);
    for (const Json& person : frame["people"]) people.push_back(person);
  }
  return people;
}

/// Minus the logarithm of the product of a UAI file's potentials, worked out from the text alone.
inline double uai_energy(const fs::path& file, const std::vector<int>& labels) {
  std::istringstream words(contents(file).substr(std::string_view("MARKOV").size()));
  const auto next = [&] {
    double number = 0;
    words >> number;
    return number;
  };
  std::vector<double> label_counts(static_cast<size_t>(next()));
  std::ranges::generate(label_counts, next);
  std::vector<double> entries(static_cast<size_t>(next()));
  for (double& entry : entries) {
    for (auto arity = static_cast<int>(next()); arity > 0; --arity) {
      const auto variable = static_cast<size_t>(next());
      entry = entry * label_counts[variable] + labels.at(variable);
    }
  }
  double energy = 0;
  for (const double entry : entries) {
    std::vector<double> potentials(static_cast<size_t>(next()));
    std::ranges::generate(potentials, next);
    energy -= std::log(potentials.at(static_cast<size_t>(entry)));
  }
  return energy;
}

inline void expect_toulbar2_agrees(const fs::path& graph, const Json& person) {
  EXPECT_NEAR(uai_energy(graph, toulbar2_labels(graph)), person["energy"].get<double>(), 1e-4) << graph;
}

}  // namespace fanpose::test
