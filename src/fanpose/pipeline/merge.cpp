#include "fanpose/pipeline/merge.h"

#include <map>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/io/results/shard_directory.h"
#include "fanpose/pipeline/batch.h"
#include "fanpose/pipeline/output_directory.h"
#include "fanpose/pipeline/process_recording.h"
#include "fanpose/pipeline/stored_results.h"

namespace fanpose {
namespace {

struct FoundShard {
  ShardDirectory folder;
  ShardRecord record;
};

/// In order, and all of one run.
std::vector<FoundShard> find_shards(std::span<const fs::path> sources) {
  constexpr size_t kMaxNamed = 20;
  std::map<size_t, FoundShard> by_number;
  for (const fs::path& source : sources) {
    for (const ShardDirectory& folder : ShardDirectory::find_finished(source)) {
      const ShardRecord record = folder.read_record();
      const FoundShard& first = by_number.empty() ? FoundShard{folder, record} : by_number.begin()->second;
      if (record.shard.count != first.record.shard.count || record.fingerprint != first.record.fingerprint ||
          record.batch != first.record.batch)
        throw InputError(folder.path(), fmt::format("has other inputs, settings or another number of shards "
                                                    "than {}; delete the one that is out of date",
                                                    first.folder.path().string()));
      by_number.emplace(record.shard.number, FoundShard{folder, record});
    }
  }
  if (by_number.empty())
    throw InputError(sources.front(), "holds no finished shard; name the folders that detect --shard wrote");
  const size_t count = by_number.begin()->second.record.shard.count;
  std::vector<FoundShard> shards;
  std::vector<std::string> missing;
  for (size_t number = 1; number <= count; ++number) {
    if (by_number.contains(number)) {
      shards.push_back(by_number.at(number));
    } else if (missing.size() < kMaxNamed) {
      missing.push_back(number < count ? fmt::format("{}/{}", number, count)
                                       : fmt::format("{0}/{0} (or 0/{0})", count));
    }
  }
  if (!missing.empty())
    throw InputError(fmt::format(
        "{} of {} shards missing or unfinished: {}{}; run detect --shard for each, and merge again",
        count - shards.size(), count, fmt::join(missing, ", "),
        count - shards.size() > missing.size() ? " and more" : ""));
  return shards;
}

DetectionSummary link_shards(std::span<const FoundShard> shards, const MergeRequest& request) {
  TrackedRun run;
  std::map<std::string, double> seconds;
  bool has_known_unit = false;
  for (const auto& [directory, record] : shards) {
    const ShardRun shard_run = directory.read_shard_run();
    if (!has_known_unit) run.record = shard_run.record;
    has_known_unit |= shard_run.has_known_unit;
    for (const auto& [stage, stage_seconds] : shard_run.record.seconds) seconds[stage] += stage_seconds;
    for (auto [chunk, end] = record.shard.get_item_range(run.record.chunk_count); chunk < end; ++chunk)
      run.chunk_paths.push_back(directory.chunk(chunk));
  }
  run.record.seconds = std::move(seconds);

  const Settings settings = Settings::load({}, run.record.settings);
  const Models models(settings);
  const RunContext context{.settings = settings,
                           .models = models,
                           .output = ResultDirectory(request.output),
                           .saves_graphs = shards.front().record.saves_graphs,
                           .force = request.force,
                           .on_warning = request.on_warning};
  check_replaceable(context.output, run.record, request.force);
  return finish_run(run, context, StagedResults(context.output, {request.force, list_inputs(run.record)}));
}

void copy_results(const StoredResults& from, const ResultDirectory& to, bool force) {
  check_replaceable(to, from.run, force);
  const StagedResults staged(to, {force, list_inputs(from.run)});
  fs::copy(from.folder.path(), staged.get_directory().path(), fs::copy_options::recursive);
  staged.commit_results();
}

}  // namespace

Merged merge(const MergeRequest& request) {
  const std::vector<FoundShard> shards = find_shards(request.sources);
  const std::vector<std::string>& batch = shards.front().record.batch;
  check_output(request.output, std::max<size_t>(1, batch.size()));
  if (batch.empty()) return {link_shards(shards, request)};

  std::vector<BatchMember> members;
  RunRecord run;
  for (const auto& [directory, record] : shards) {
    for (auto [index, end] = record.shard.get_item_range(batch.size()); index < end; ++index) {
      run = read_run(ResultDirectory(directory.output() / batch[index]).run());
      members.push_back({run.recording, batch[index]});
    }
  }
  check_batch_extension(request.output, members, run.settings, request.force);

  Merged merged{.recordings = batch.size()};
  for (const auto& [folder, record] : shards) {
    for (auto [index, end] = record.shard.get_item_range(batch.size()); index < end; ++index) {
      const StoredResults results(ResultDirectory(folder.output() / batch[index]));
      const ResultDirectory target(request.output / batch[index]);
      results.for_each_frame(
          [&](const FrameResult& result) { merged.summary.add(result, results.run.cameras); });
      if (fs::weakly_canonical(target.path()) != fs::canonical(results.folder.path()))
        copy_results(results, target, request.force);
    }
  }
  record_batch(request.output, members, run.settings, request.force);
  return merged;
}

}  // namespace fanpose
