#include "fanpose/pipeline/link_stage.h"

#include <cmath>

#include <fmt/format.h>

#include "fanpose/io/results/chunk_file.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/run_record.h"

namespace fanpose {

TrackedChunk TrackedRun::read_chunk_mm(size_t index) const {
  TrackedChunk chunk =
      read_tracked_chunk(chunk_paths[index], {record.cameras.size(), record.skeleton.joints.size()});
  const CameraClock clock{record.fps.value_or(kNominalFrameRateHz)};
  for (std::vector<TrackedFrame>* frames : {&chunk.lead_in, &chunk.frames}) {
    for (TrackedFrame& frame : *frames) {
      for (PersonEstimate& person : frame.people) person.scale_lengths(record.millimetres_per_unit);
      // The shards of version 0.1.0 store no timestamps.
      if (std::isnan(frame.timestamp_seconds))
        frame.for_each_timestamp([&](double& seconds) { seconds = clock.get_timestamp(frame.frame); });
    }
  }
  return chunk;
}

TrackIndex build_track_index(const TrackedRun& run, const RunContext& context) {
  constexpr size_t kMaxReportedErrorCount = 3;
  const Settings& settings = context.settings;
  TrackIndexOptions options{.has_known_rate = run.record.fps.has_value(),
                            .has_single_subject = tracks_single_subject(run.record.from_keypoints, settings),
                            .max_person_count = settings.people,
                            .region_mm = settings.region,
                            .refinement = settings.refinement};
  options.refinement.enabled = settings.fits_over_time();

  TrackIndexBuilder builder(run.record.cameras, run.record.skeleton, options);
  size_t error_count = 0;
  ChunkOrderCheck order;
  auto chunk_path = run.chunk_paths.begin();
  parallel_for_ordered(
      run.chunk_paths.size(),
      [&](size_t index) {
        context.interruption.check();
        return run.read_chunk_mm(index);
      },
      [&](const TrackedChunk& chunk) {
        order.add_chunk(*chunk_path++, chunk.frames.front().frame, chunk.frames.back().frame);
        for (const std::string& error : chunk.read_errors) {
          if (++error_count <= kMaxReportedErrorCount)
            context.on_warning(error + "; that view of the frame is skipped");
        }
        builder.add_chunk(chunk);
      });
  if (error_count > kMaxReportedErrorCount)
    context.on_warning(
        fmt::format("{} more damaged frames are skipped", error_count - kMaxReportedErrorCount));

  TrackIndex index = std::move(builder).build();
  for (const FrameNumber frame : index.subject_switch_frames)
    context.on_warning(
        fmt::format("the subject may change to a similar person after frame {}; check the overlays", frame));
  // The constraint of two views that are 20 degrees from one line.
  constexpr double kMinViewConstraint = 0.06;
  if (const auto subject = index.bodies.find(0);
      subject != index.bodies.end() && subject->second.view_constraint < kMinViewConstraint)
    context.on_warning(
        "the cameras that see the subject lie nearly on one line through the subject, so positions along "
        "that line are uncertain; add a camera from the side");
  return index;
}

}  // namespace fanpose
