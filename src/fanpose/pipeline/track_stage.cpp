#include "fanpose/pipeline/track_stage.h"

#include <numeric>

#include "fanpose/base/error.h"
#include "fanpose/base/sampling.h"
#include "fanpose/base/stopwatch.h"
#include "fanpose/io/results/chunk_file.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/run_record.h"
#include "fanpose/pipeline/units.h"
#include "fanpose/tracking/subject_policy.h"

namespace fanpose {

ChunkTracker::ChunkTracker(const Recording& recording, const RunContext& context, const StagedResults& staged)
    : recording_(recording),
      context_(context),
      staged_(staged),
      factory_(recording, context.settings, context.models),
      schedule_{recording.timeline.frames, static_cast<size_t>(context.settings.chunk_frames),
                static_cast<size_t>(context.settings.chunk_overlap)},
      readers_(recording.capture, recording.timeline.clock, context.interruption),
      summary_{make_run_record(recording, recording.rig.millimetres_per_unit, context).fingerprint,
               schedule_.get_chunk_count()},
      chunk_statures_(schedule_.get_chunk_count()) {
  const Stopwatch stopwatch;
  if (tracks_single_subject(recording.capture.modality == InputModality::kKeypoints, context.settings)) {
    selection_ = select_subject(
        schedule_,
        {[&](FrameNumber frame) { return readers_.read(frame); }, [&] { return factory_.create_source(); }},
        context.models.skeleton, context.settings.search);
  }
  summary_.seconds["survey"] = stopwatch.seconds();
}

std::vector<TrackedChunk> ChunkTracker::track_pilot_chunks() {
  store_chunks(list_pilot_chunks());
  std::vector<TrackedChunk> chunks;
  for (const size_t chunk : list_pilot_chunks()) chunks.push_back(read_chunk(chunk));
  return chunks;
}

TrackingSummary ChunkTracker::track_shard(const Shard& shard) {
  store_chunks(list_pilot_chunks());
  summary_.millimetres_per_unit = find_millimetres_per_unit();
  const auto [first, end] = shard.get_item_range(summary_.chunk_count);
  std::vector<size_t> chunks(end - first);
  std::ranges::iota(chunks, first);
  store_chunks(std::move(chunks));
  if (!summary_.millimetres_per_unit) summary_.millimetres_per_unit = find_millimetres_per_unit();

  if (summary_.millimetres_per_unit && recording_.calibration.has_arbitrary_scale &&
      !context_.settings.millimetres_per_unit)
    context_.on_warning(
        fmt::format("{} has no scale of its own; its unit is taken to be {} mm, which makes the subject's "
                    "height plausible. If it was not scaled so, give --units",
                    recording_.calibration.format, *summary_.millimetres_per_unit));
  return summary_;
}

std::vector<size_t> ChunkTracker::list_pilot_chunks() const {
  if (summary_.chunk_count == 1) return {0};
  return {0, summary_.chunk_count / 2};
}

TrackedChunk ChunkTracker::read_chunk(size_t chunk) const {
  return read_tracked_chunk(get_chunk_path(chunk),
                            {recording_.rig.cameras.size(), context_.models.skeleton.joints.size()});
}

std::optional<TrackedChunk> ChunkTracker::read_chunk_if_valid(size_t chunk) const {
  try {
    return fs::exists(get_chunk_path(chunk)) ? std::optional(read_chunk(chunk)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // a power failure can leave a file without its contents
  }
}

TrackedChunk ChunkTracker::track_chunk(size_t chunk) {
  const std::span<const FrameNumber> frames = schedule_.get_chunk_frames(chunk);
  MultiViewReader reader = readers_.acquire_reader(frames.front());
  Tracker tracker =
      selection_
          ? factory_.create_tracker(std::make_unique<SubjectPolicy>(*selection_, context_.models.skeleton))
          : factory_.create_tracker(std::make_unique<PeoplePolicy>(factory_.get_people_options()));
  TrackedChunk tracked;
  const size_t lead_in_count = schedule_.get_lead_in_count(chunk);
  for (const FrameNumber frame : frames.first(lead_in_count))
    tracked.lead_in.push_back(tracker.track(reader.read(frame)));
  for (const FrameNumber frame : frames.subspan(lead_in_count)) {
    const MultiViewFrame input = reader.read(frame);
    tracked.frames.push_back(tracker.track(input));
    tracked.read_errors.append_range(input.read_errors);
    context_.on_frame();
  }
  readers_.release_reader(std::move(reader), frames.back());
  return tracked;
}

void ChunkTracker::store_chunk(size_t chunk) {
  constexpr size_t kStatureSampleCount = 8;
  std::optional<TrackedChunk> tracked = read_chunk_if_valid(chunk);
  if (tracked) {
    for (size_t frame = 0; frame < tracked->frames.size(); ++frame) context_.on_frame();
  } else {
    tracked = track_chunk(chunk);
    write_tracked_chunk(get_chunk_path(chunk), *tracked);
  }
  std::vector<double>& statures = chunk_statures_[chunk].emplace();
  for (const size_t frame : sample_uniform_indices(tracked->frames.size(), kStatureSampleCount)) {
    for (const PersonEstimate& person : tracked->frames[frame].people)
      statures.push_back(person.fit_body(context_.models.skeleton).stature);
  }
}

void ChunkTracker::store_chunks(std::vector<size_t> chunks) {
  const Stopwatch stopwatch;
  std::erase_if(chunks, [&](size_t chunk) { return chunk_statures_[chunk].has_value(); });
  parallel_for_blocks(chunks.size(), [&](size_t index) { store_chunk(chunks[index]); });
  summary_.seconds["chunks"] += stopwatch.seconds();
}

std::optional<double> ChunkTracker::find_millimetres_per_unit() const {
  if (recording_.rig.millimetres_per_unit) return recording_.rig.millimetres_per_unit;
  std::vector<double> statures;
  for (const std::optional<std::vector<double>>& sample : chunk_statures_) {
    if (sample) statures.append_range(*sample);
  }
  return infer_millimetres_per_unit(std::move(statures), recording_.calibration.source);
}

}  // namespace fanpose
