#include "fanpose/pipeline/calibrate_stage.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/calibration/rig_refinement.h"
#include "fanpose/calibration/rig_validation.h"
#include "fanpose/pipeline/single_view_stage.h"

namespace fanpose {
namespace {

Recording synchronize_cameras(Recording recording, std::span<const FrameNumber> frame_offsets,
                              const RunContext& context) {
  for (size_t view = 0; view < frame_offsets.size(); ++view) {
    if (frame_offsets[view] != 0)
      context.on_warning(fmt::format("camera {0} is synchronized, as by --sync {0}={1}",
                                     recording.rig.cameras[view].name, frame_offsets[view]));
  }
  return apply_time_offsets(std::move(recording), frame_offsets);
}

/// Throws InputError unless the report has one fault of one camera, and two other views show a person.
Recording exclude_faulty_camera(Recording recording, const RigReport& report, const RunContext& context) {
  std::vector<std::string> descriptions;
  descriptions.reserve(report.faults.size());
  for (const RigFault& fault : report.faults)
    descriptions.push_back(fmt::format("{}; {}", fault.cause, fault.remedy));
  const auto usable_view_count =
      std::ranges::count_if(report.view_errors_statures, &std::optional<double>::has_value);
  if (descriptions.size() > 1 || report.faults[0].views.size() != 1 || usable_view_count < 3)
    throw InputError(recording.capture.directory, fmt::to_string(fmt::join(descriptions, ". Also, ")));
  const size_t view = report.faults[0].views[0];
  context.on_warning(
      fmt::format("camera {} is excluded, because {}", recording.rig.cameras[view].name, descriptions[0]));
  return exclude_view(std::move(recording), view);
}

std::vector<Camera> refine_cameras(const Recording& recording, const DetectionsByView& detections,
                                   std::span<const Camera> initial, const RunContext& context) {
  const RigRefinementOptions options;
  const std::optional<RigRefinement> refinement =
      refine_rig(detections, recording.rig.cameras, initial, context.models.skeleton, options);
  if (!refinement)
    throw InputError(recording.capture.directory,
                     fmt::format("shows people in too few frames for --refine-rig, which needs {}",
                                 options.min_sample_count));
  const auto& [cameras, before_px, after_px] = *refinement;
  context.on_warning(
      after_px < before_px
          ? fmt::format("the cameras are refined: on held-out frames, the epipolar error falls from {:.1f} "
                        "to {:.1f} px",
                        before_px, after_px)
          : fmt::format(
                "the cameras are unchanged: refining them hardly lowers the epipolar error of {:.1f} px",
                before_px));
  return cameras;
}

}  // namespace

bool needs_full_rig_check(std::span<const TrackedChunk> chunks, const Rig& rig, const Skeleton& skeleton) {
  DetectionsByView detections(rig.cameras.size());
  for (const TrackedChunk& chunk : chunks) {
    for (const TrackedFrame& frame : chunk.frames) {
      for (const PersonEstimate& person : frame.people) {
        for (size_t view = 0; view < detections.size(); ++view)
          detections[view][frame.frame].push_back(person.views[view].extract_primary_pose());
      }
    }
  }
  const RigReport report = validate_rig(detections, rig.cameras, skeleton);
  return report.has_high_error || !report.faults.empty() ||
         !std::ranges::all_of(report.view_errors_statures, &std::optional<double>::has_value);
}

std::optional<Recording> validate_and_correct_rig(const Recording& recording, const RunContext& context) {
  const Settings& settings = context.settings;
  const auto detect_poses = [&](const Recording& input) {
    return detect_in_single_views(input.capture, input.timeline, input.range.step, settings, context.models);
  };
  const DetectionsByView detections = detect_poses(recording);
  RigReport report = validate_rig(detections, recording.rig.cameras, context.models.skeleton);

  const bool synchronizes =
      settings.sync == "auto" &&
      std::ranges::any_of(report.frame_offsets, [](FrameNumber offset) { return offset != 0; });
  if (synchronizes)
    std::erase_if(report.faults, [](const RigFault& fault) {
      return fault.kind == RigFault::Kind::kTimeOffset && fault.frames == FrameRange();
    });
  const bool is_corrected_by_refinement =
      settings.refine_rig && std::ranges::all_of(report.faults, [](const RigFault& fault) {
        return fault.kind == RigFault::Kind::kMoved && fault.views.size() == 1 &&
               fault.frames == FrameRange();
      });
  const bool excludes_camera = settings.check_rig && !report.faults.empty() && !is_corrected_by_refinement;
  if (!synchronizes && !excludes_camera && !settings.refine_rig) return std::nullopt;

  Recording corrected = recording;
  if (synchronizes) corrected = synchronize_cameras(std::move(corrected), report.frame_offsets, context);
  if (excludes_camera) corrected = exclude_faulty_camera(std::move(corrected), report, context);
  if (settings.refine_rig)
    corrected.rig.cameras = refine_cameras(
        corrected, synchronizes || excludes_camera ? detect_poses(corrected) : detections,
        is_corrected_by_refinement ? report.corrected_cameras : corrected.rig.cameras, context);
  return corrected;
}

}  // namespace fanpose
