#include "fanpose/pipeline/process_recording.h"

#include <ranges>

#include "fanpose/base/median.h"
#include "fanpose/base/stopwatch.h"
#include "fanpose/pipeline/calibrate_stage.h"
#include "fanpose/pipeline/model_compatibility.h"
#include "fanpose/pipeline/output_directory.h"
#include "fanpose/pipeline/run_record.h"
#include "fanpose/pipeline/stored_results.h"
#include "fanpose/pipeline/track_stage.h"
#include "fanpose/pipeline/units.h"
#include "fanpose/pipeline/write_stage.h"

namespace fanpose {
namespace {

std::optional<DetectionSummary> summarize_finished_results(const std::string& fingerprint,
                                                           const RunContext& context) {
  if (!context.output.exists()) return std::nullopt;
  const StoredResults stored(context.output);
  if (stored.run.fingerprint != fingerprint) return std::nullopt;
  DetectionSummary summary;
  stored.for_each_frame([&](const FrameResult& frame) {
    summary.add(frame, stored.run.cameras);
    context.on_frame();
  });
  return summary;
}

struct RigCheckPlan {
  bool is_needed = false;
  std::unique_ptr<ChunkTracker> pilot;  ///< its chunks are valid for as long as the recording is unchanged
};

/// Single-view detection in images costs as much as tracking. So unless the settings need it anyway, two
/// pilot chunks decide whether it runs.
RigCheckPlan plan_rig_check(const Recording& recording, const RunContext& context,
                            const StagedResults& staged) {
  const Settings& settings = context.settings;
  if (settings.sync == "auto" || settings.refine_rig) return {true};
  if (!settings.check_rig || recording.capture.modality == InputModality::kKeypoints)
    return {settings.check_rig};
  auto pilot = std::make_unique<ChunkTracker>(recording, context, staged);
  const bool is_needed =
      needs_full_rig_check(pilot->track_pilot_chunks(), recording.rig, context.models.skeleton);
  return {is_needed, std::move(pilot)};
}

TrackedRun describe_tracked_run(const Recording& recording, const TrackingSummary& tracking,
                                const RunContext& context, const StagedResults& staged) {
  TrackedRun run{make_run_record(recording, tracking.millimetres_per_unit, context)};
  run.record.chunk_count = tracking.chunk_count;
  run.record.seconds = tracking.seconds;
  for (size_t chunk = 0; chunk < tracking.chunk_count; ++chunk)
    run.chunk_paths.push_back(staged.get_unlinked_chunk(tracking.fingerprint, chunk));
  return run;
}

void commit_shard(const TrackedRun& run, const ShardRecord& record, const RunContext& context,
                  const StagedResults& staged) {
  fs::create_directories(staged.get_directory().chunk(0).parent_path());
  for (auto [chunk, end] = record.shard.get_item_range(run.chunk_paths.size()); chunk < end; ++chunk)
    fs::rename(run.chunk_paths[chunk], staged.get_directory().chunk(chunk));
  write_bytes(staged.get_directory().run(), format_run(run.record));
  staged.commit_results();
  ShardDirectory(context.output.path(), record.shard).mark_finished(record);
}

}  // namespace

DetectionSummary process_recording(const Recording& recording, const RunContext& context,
                                   const ProcessingOptions& options) {
  check_model_compatibility(context.settings, describe_detector(recording.capture, context.settings));
  const RunRecord requested = make_run_record(recording, recording.rig.millimetres_per_unit, context);
  check_replaceable(context.output, requested, context.force);
  if (options.reuses_results) {
    if (std::optional<DetectionSummary> summary = summarize_finished_results(requested.fingerprint, context))
      return *summary;
  }
  std::ranges::for_each(recording.capture.warnings, context.on_warning);
  if (const std::optional<std::string> gaps = recording.describe_gaps()) context.on_warning(*gaps);
  const StagedResults staged(
      options.shard ? ShardDirectory(context.output.path(), *options.shard) : context.output,
      {context.force || options.shard, list_inputs(requested)});
  if (!options.shard) {
    std::vector<fs::path> files = context.output.list_result_files();
    if (!context.settings.refine_rig) std::erase(files, context.output.refined_calibration());
    staged.check_writable(files);
  }

  RigCheckPlan plan = plan_rig_check(recording, context, staged);
  const std::optional<Recording> corrected =
      plan.is_needed ? validate_and_correct_rig(recording, context) : std::nullopt;
  const Recording& calibrated = corrected ? *corrected : recording;

  if (corrected) plan.pilot.reset();
  std::unique_ptr<ChunkTracker> tracker =
      plan.pilot ? std::move(plan.pilot) : std::make_unique<ChunkTracker>(calibrated, context, staged);
  const TrackingSummary tracking = tracker->track_shard(options.shard.value_or(Shard()));
  tracker.reset();  // frees the video decoders
  TrackedRun run = describe_tracked_run(calibrated, tracking, context, staged);
  // A later run compares its fingerprint before it validates the rig.
  run.record.fingerprint = requested.fingerprint;

  if (!options.shard) return finish_run(run, context, staged);
  // Shards must also agree on the corrections, which the tracker's fingerprint covers.
  commit_shard(run,
               {.shard = *options.shard,
                .fingerprint = tracking.fingerprint,
                .saves_graphs = context.saves_graphs,
                .has_known_unit = tracking.millimetres_per_unit.has_value()},
               context, staged);
  return {};
}

DetectionSummary finish_run(const TrackedRun& run, const RunContext& context, const StagedResults& staged) {
  const Stopwatch stopwatch;
  const TrackIndex index = build_track_index(run, context);
  std::vector<double> statures_mm;
  for (const SubjectBodyModel& body : index.bodies | std::views::values)
    statures_mm.push_back(body.stature_mm);
  if (context.settings.height_mm) check_scale(statures_mm, *context.settings.height_mm, run.record);
  DetectionSummary summary =
      write_results(WindowRefiner(run, index, context), run.record, staged.get_directory(), context);
  if (summary.frames_with_person == 0)
    context.on_warning("nobody was found; fanpose inspect shows what each camera sees");

  RunRecord record = run.record;
  if (!record.fps && index.is_temporal) record.estimated_fps = index.frame_rate_hz;
  summary.recordings = {{record.estimated_fps, statures_mm, index.other_people_frame_count}};
  record.seconds["link"] = stopwatch.seconds();
  if (const std::optional<double> seconds = median(summary.solve_seconds))
    record.seconds["median_solve"] = *seconds;
  if (context.settings.refine_rig)
    write_bytes(staged.get_directory().refined_calibration(),
                format_toml_rig(scale_cameras(record.cameras, 1 / record.millimetres_per_unit)));
  write_bytes(staged.get_directory().run(), format_run(record));
  staged.commit_results();
  return summary;
}

}  // namespace fanpose
