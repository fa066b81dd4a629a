#pragma once

#include <string>
#include <vector>

#include "fanpose/io/results/result_directory.h"
#include "fanpose/io/results/run_yaml.h"

namespace fanpose {

/// One of several parts of a detection, which different machines can do.
struct Shard {
  size_t number = 1;  ///< from 1
  size_t count = 1;

  /// Reads I/N. Schedulers count from 0 as often as from 1, so 0/N is another name for N/N.
  static Shard parse(std::string_view text);
  /// Returns the first index and the end of its part of `item_count` items.
  [[nodiscard]] std::pair<size_t, size_t> get_item_range(size_t item_count) const {
    return {item_count * (number - 1) / count, item_count * number / count};
  }
};

/// What a shard has done.
struct ShardRecord {
  Shard shard;
  /// Of a batch: where each of all its recordings has its results, below the output. Empty for one recording.
  std::vector<std::string> batch;
  std::string fingerprint;  ///< of what all shards must have in common
  bool saves_graphs = false;
  /// False if the shard found nobody to infer the unit from, so that its run.yaml has an assumed one. Version
  /// 0.1.0 did not store it.
  std::optional<bool> has_known_unit;
};

struct ShardRun {
  RunRecord record;
  bool has_known_unit = false;
};

/// A shard's subdirectory of an output directory. For one recording it holds a run.yaml and the shard's
/// unlinked chunks.
class ShardDirectory : public ResultDirectory {
 public:
  ShardDirectory(const fs::path& output, const Shard& shard);

  /// The finished shards in an output folder.
  static std::vector<ShardDirectory> find_finished(const fs::path& output);

  [[nodiscard]] fs::path output() const { return path().parent_path().parent_path(); }
  void mark_unfinished() const { fs::remove(record_file()); }
  void mark_finished(const ShardRecord& record) const;
  [[nodiscard]] ShardRecord read_record() const;
  [[nodiscard]] ShardRun read_shard_run() const;

 private:
  using ResultDirectory::ResultDirectory;
  [[nodiscard]] fs::path record_file() const { return path() / "shard.yaml"; }
};

}  // namespace fanpose
