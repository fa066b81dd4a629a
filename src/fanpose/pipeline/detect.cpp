#include "fanpose/pipeline/detect.h"

#include <atomic>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/pipeline/batch.h"
#include "fanpose/pipeline/fingerprint.h"
#include "fanpose/pipeline/open_stage.h"
#include "fanpose/pipeline/output_directory.h"
#include "fanpose/pipeline/process_recording.h"

namespace fanpose {

namespace {

ShardRecord make_batch_record(const DetectRequest& request, std::span<const ResultDirectory> results) {
  ShardRecord record{request.shard.value(),
                     {},
                     compute_batch_fingerprint(request.settings.record, request.choice.frames),
                     request.save_graphs};
  for (const ResultDirectory& directory : results)
    record.batch.push_back(directory.path().lexically_relative(request.output));
  return record;
}

}  // namespace

void BatchSummary::throw_failures() const {
  if (!failures.empty())
    throw InputError(fmt::format("{} of {} recordings have no results:\n  {}", failures.size(),
                                 recordings + failures.size(), fmt::join(failures, "\n  ")));
}

BatchSummary detect(const DetectRequest& request) {
  if (request.save_graphs && !request.settings.estimator.uses_mrf())
    throw InputError("--save-mrf needs --method fan or subgradient; the baselines have no graph");
  if (request.recordings.empty()) throw InputError("name at least one recording");
  const std::vector<ResultDirectory> results = assign_result_directories(request.recordings, request.output);
  const bool is_batch = results.size() > 1;
  const auto [first_index, end_index] =
      (is_batch ? request.shard : std::nullopt).value_or(Shard()).get_item_range(results.size());
  const size_t count = end_index - first_index;
  // For shards, merge() checks and records the batch.
  std::vector<BatchMember> members;
  for (size_t index = 0; is_batch && !request.shard && index < results.size(); ++index)
    members.push_back({fs::weakly_canonical(request.recordings[index]),
                       results[index].path().lexically_relative(request.output)});
  if (!members.empty())
    check_batch_extension(request.output, members, request.settings.record, request.force);
  const std::optional<ShardDirectory> shard_directory =
      request.shard ? std::optional(ShardDirectory(request.output, *request.shard)) : std::nullopt;
  if (shard_directory) shard_directory->mark_unfinished();

  const Models models(request.settings);
  const fs::path batch_mark =
      (shard_directory ? shard_directory->path() : request.output) / ".unfinished-batch";
  const bool resumes_batch = is_batch && !request.force && fs::exists(batch_mark);

  // Recordings are opened in turn, to hold only a few in memory, so the total is an estimate until the last
  // is.
  std::atomic<size_t> opened_count = 0;
  std::atomic<size_t> opened_frame_count = 0;
  std::vector<DetectionSummary> summaries(count);
  BatchSummary batch{.failures = std::vector<std::string>(count)};
  parallel_for(count, [&](size_t index) {
    const fs::path& directory = request.recordings[first_index + index];
    try {
      const Recording recording = open_configured_recording(directory, request.choice, request.settings);
      opened_frame_count += recording.timeline.frames.size();
      ++opened_count;
      const RunContext context{
          .settings = request.settings,
          .models = models,
          .output = results[first_index + index],
          .saves_graphs = request.save_graphs,
          .force = request.force,
          .on_frame = [&] { request.on_frame(opened_frame_count * count / opened_count); },
          .on_warning =
              [&](const std::string& warning) {
                request.on_warning(fmt::format("{}: {}", directory.string(), warning));
              },
          .interruption = request.interruption};
      summaries[index] =
          process_recording(recording, context, {is_batch ? std::nullopt : request.shard, resumes_batch});
      if (is_batch) write_bytes(batch_mark, "");
    } catch (const InputError& error) {
      if (!is_batch) throw;
      batch.failures[index] = contains(error.what(), directory.filename().string())
                                  ? error.what()
                                  : fmt::format("{}: {}", directory.string(), error.what());
    }
  });
  for (const DetectionSummary& summary : summaries) batch.finished.add(summary);
  std::erase(batch.failures, "");
  batch.recordings = count - batch.failures.size();
  if (!members.empty() && batch.recordings > 0)
    record_batch(request.output, members, request.settings.record, request.force);
  if (!batch.failures.empty()) return batch;
  fs::remove(batch_mark);
  if (shard_directory && is_batch) shard_directory->mark_finished(make_batch_record(request, results));
  return batch;
}

}  // namespace fanpose
