#include "fanpose/pipeline/run_record.h"

#include "fanpose/pipeline/fingerprint.h"

namespace fanpose {

RunRecord make_run_record(const Recording& recording, std::optional<double> millimetres_per_unit,
                          const RunContext& context) {
  const Capture& capture = recording.capture;
  const double scale = millimetres_per_unit.value_or(kAssumedMillimetresPerUnit);
  RunRecord run{.version = FANPOSE_VERSION,
                .recording = capture.directory,
                .calibration = recording.calibration.source,
                .frames = recording.range,
                .cameras = scale_cameras(recording.rig.cameras, scale),
                .left_out = capture.excluded_sources,
                .from_keypoints = capture.modality == InputModality::kKeypoints,
                .take = recording.humaneva_take,
                .millimetres_per_unit = scale,
                .fps = recording.timeline.get_known_rate_hz(),
                .skeleton = context.models.skeleton,
                .settings = context.settings.record};
  for (const CaptureView& view : capture.views) {
    run.footage.push_back(view.location.path);
    run.frame_offsets.push_back(view.frame_offset);
  }
  run.fingerprint = compute_run_fingerprint(run, capture);
  return run;
}

}  // namespace fanpose
