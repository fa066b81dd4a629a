#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "fanpose/io/results/file_manifest.h"
#include "fanpose/io/results/result_directory.h"

namespace fanpose {

/// Which existing files a command may replace. Its own unmodified ones always.
struct OverwritePolicy {
  bool force = false;            ///< also the user's files, and edited ones
  std::vector<fs::path> inputs;  ///< never replaced or deleted
};

/// Output that is written into a hidden subdirectory of its target, and then moved into place. A run that
/// fails or is killed leaves the earlier output untouched, and its tracked chunks for the next run to
/// continue from.
class StagedResults {
 public:
  /// Throws InputError if the directory cannot be written, or another run is writing to it.
  explicit StagedResults(ResultDirectory target, OverwritePolicy policy = {});
  StagedResults(const StagedResults&) = delete;
  StagedResults& operator=(const StagedResults&) = delete;
  ~StagedResults();

  /// Returns where the output is to be written.
  [[nodiscard]] ResultDirectory get_directory() const { return ResultDirectory(hidden_ / "results"); }

  /// Returns where a chunk waits to be linked. Only a run with the same fingerprint finds it.
  [[nodiscard]] fs::path get_unlinked_chunk(const std::string& fingerprint, size_t index) const;

  /// Throws InputError if the policy forbids replacing one of these files of the target. The commits check
  /// every file, so this only makes a run fail early.
  void check_writable(std::span<const fs::path> files) const;

  /// Moves the staged files into the target. Of the files that earlier commits wrote, it deletes the
  /// unmodified ones for which `is_obsolete` returns true.
  void commit_files(const std::function<bool(const fs::path&)>& is_obsolete = [](const fs::path&) {
    return false;
  }) const;

  /// Commits a recording's results, and deletes everything unmodified that was derived from earlier ones, and
  /// the unlinked chunks.
  void commit_results() const;

  /// Returns whether a run was killed in commit_results(), which leaves incomplete results.
  static bool was_committing(const ResultDirectory& target);

 private:
  void check_writable(const fs::path& file, const FileManifest& manifest) const;

  ResultDirectory target_;
  OverwritePolicy policy_;
  fs::path hidden_;
  bool target_is_new_;
  int lock_ = -1;
};

}  // namespace fanpose
