#include "fanpose/pipeline/output_directory.h"

#include <algorithm>
#include <set>

#include "fanpose/base/error.h"
#include "fanpose/io/results/staged_results.h"

namespace fanpose {
namespace {

/// Links are not followed, so that a folder of links to recordings gives results by the links' names.
fs::path normalize_directory(const fs::path& directory) {
  return (fs::absolute(directory) / "").lexically_normal().parent_path();
}

std::optional<std::string> describe_difference(const RunRecord& stored, const RunRecord& planned) {
  if (stored.recording != planned.recording) return "another recording";
  if (stored.calibration != planned.calibration) return "another calibration";
  const auto list_sources = [](const RunRecord& run) {
    std::set<fs::path> paths(run.footage.begin(), run.footage.end());
    paths.insert(run.left_out.begin(), run.left_out.end());
    return paths;
  };
  if (list_sources(stored) != list_sources(planned)) return "other footage";
  if (stored.frames != planned.frames) return "other frames";
  for (const auto& [key, text] : planned.settings) {
    if (stored.settings.contains(key) && stored.settings.at(key) != text)
      return fmt::format("another setting of '{}'", key);
  }
  return std::nullopt;
}

}  // namespace

void check_output(const fs::path& output, size_t recordings) {
  if (output.empty()) throw InputError("the folder for the results needs a name");
  if (fs::exists(output) && !fs::is_directory(output))
    throw InputError(output, "is a file; name a folder for the results");
  if (recordings > 1 && ResultDirectory(output).exists())
    throw InputError(output, "holds one recording's results; name another folder for a batch");
}

std::vector<ResultDirectory> assign_result_directories(std::span<const fs::path> recordings,
                                                       const fs::path& output) {
  check_output(output, recordings.size());
  if (recordings.size() == 1) return {ResultDirectory(output)};

  fs::path parent = normalize_directory(recordings.front()).parent_path();
  for (const fs::path& recording : recordings) {
    while (*normalize_directory(recording).parent_path().lexically_relative(parent).begin() == "..")
      parent = parent.parent_path();
  }
  std::set<fs::path> used_paths;
  std::vector<ResultDirectory> results;
  for (const fs::path& recording : recordings) {
    results.emplace_back(output / normalize_directory(recording).lexically_relative(parent));
    if (!used_paths.insert(results.back().path()).second) throw InputError(recording, "is named twice");
  }
  return results;
}

void check_replaceable(const ResultDirectory& results, const RunRecord& planned, bool force) {
  constexpr std::string_view kRemedy = "name another folder, or add --force";
  if (force || StagedResults::was_committing(results)) return;
  if (results.exists()) {
    if (const std::optional<std::string> other = describe_difference(read_run(results.run()), planned)) {
      throw InputError(results.path(), fmt::format("holds results for {}; {}", *other, kRemedy));
    }
  } else if (fs::exists(results.path()) && !list_folder(results.path()).empty()) {
    throw InputError(results.path(), fmt::format("holds other files; {}", kRemedy));
  }
}

}  // namespace fanpose
