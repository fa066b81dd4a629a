#include "fanpose/pipeline/batch.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/io/results/staged_results.h"

namespace fanpose {
namespace {

/// Returns the first setting in which two runs differ, of those that select the method. The others, such as a
/// frame rate or a trained model, can suit one recording.
std::optional<std::string> find_method_difference(const TextMap& first, const TextMap& second) {
  for (const char* key : {"method", "refinement.enabled", "model.network"}) {
    // An installation can move, so paths are compared by their file names.
    if (first.contains(key) && second.contains(key) &&
        fs::path(first.at(key)).filename() != fs::path(second.at(key)).filename())
      return key;
  }
  return std::nullopt;
}

bool has_overlapping_input(const RunRecord& first, const RunRecord& second) {
  return first.recording == second.recording && first.take == second.take &&
         first.frames.first <= second.frames.last && second.frames.first <= first.frames.last &&
         std::ranges::find_first_of(first.footage, second.footage) != first.footage.end();
}

}  // namespace

void check_batch_extension(const fs::path& output, std::span<const BatchMember> members,
                           const TextMap& settings, bool force) {
  if (!fs::is_directory(output)) return;
  std::vector<ResultDirectory> duplicates;
  for (const ResultDirectory& existing : ResultDirectory::list_below(output)) {
    if (std::ranges::contains(members, existing.path().lexically_relative(output), &BatchMember::results))
      continue;
    const RunRecord run = read_run(existing.run());
    const auto member = std::ranges::find(members, run.recording, &BatchMember::recording);
    const std::optional<std::string> key = find_method_difference(run.settings, settings);
    if (member != members.end()) {
      if (!force)
        throw InputError(existing.path(),
                         fmt::format("already holds results of {}, which this batch would write to {} as "
                                     "well; name another directory, or add --force to replace them",
                                     run.recording.string(), (output / member->results).string()));
      duplicates.push_back(existing);
    } else if (key && !force) {
      throw InputError(
          existing.path(),
          fmt::format("holds results with another setting of '{}'; name another directory, or add --force",
                      *key));
    }
  }
  for (const ResultDirectory& duplicate : duplicates) {
    StagedResults(duplicate, {.force = true}).commit_results();
    std::error_code not_empty;
    fs::remove(duplicate.path(), not_empty);
  }
}

void record_batch(const fs::path& output, std::span<const BatchMember> members, const TextMap& settings,
                  bool force) {
  const ResultDirectory batch(output);
  std::vector<BatchMember> all;
  if (FileManifest(output).is_unmodified(batch.batch())) all = read_batch_members(batch.batch());
  std::erase_if(all, [&](const BatchMember& earlier) {
    return std::ranges::contains(members, earlier.recording, &BatchMember::recording) ||
           std::ranges::contains(members, earlier.results, &BatchMember::results);
  });
  all.append_range(members);
  const StagedResults staged(batch, {force});
  write_bytes(staged.get_directory().batch(), format_batch(all, settings));
  staged.commit_files();
}

std::vector<std::string> check_poolable(const fs::path& batch, std::span<const ResultDirectory> directories) {
  if (ResultDirectory(batch).exists()) return {};
  std::vector<RunRecord> runs;
  std::set<std::string> differing_keys;
  for (const ResultDirectory& directory : directories) {
    RunRecord run = read_run(directory.run());
    const RunRecord& first = runs.empty() ? run : runs.front();
    if (const std::optional<std::string> key = find_method_difference(first.settings, run.settings))
      throw InputError(
          batch,
          fmt::format("mixes methods: {} and {} differ in '{}'; name each as an argument to compare them",
                      directories.front().path().string(), directory.path().string(), *key));
    const auto duplicate =
        std::ranges::find_if(runs, [&](const RunRecord& other) { return has_overlapping_input(run, other); });
    if (duplicate != runs.end())
      throw InputError(
          batch, fmt::format("holds results of {} twice, in {} and {}; remove one, or name each as an "
                             "argument to compare them",
                             run.recording.string(), directories[duplicate - runs.begin()].path().string(),
                             directory.path().string()));
    for (const auto& [key, text] : run.settings) {
      if (first.settings.contains(key) && first.settings.at(key) != text) differing_keys.insert(key);
    }
    runs.push_back(std::move(run));
  }

  std::vector<std::string> notes;
  if (!differing_keys.empty())
    notes.push_back(
        fmt::format("the pooled results differ in the settings {}", fmt::join(differing_keys, ", ")));
  if (const fs::path file = ResultDirectory(batch).batch(); FileManifest(batch).is_unmodified(file)) {
    for (const BatchMember& member : read_batch_members(file)) {
      if (!ResultDirectory(batch / member.results).exists())
        notes.push_back(fmt::format("{} belongs to the batch but has no results, so it is not scored",
                                    member.recording.string()));
    }
  }
  return notes;
}

}  // namespace fanpose
