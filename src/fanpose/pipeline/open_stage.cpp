#include "fanpose/pipeline/open_stage.h"

#include "fanpose/base/error.h"
#include "fanpose/base/sampling.h"
#include "fanpose/body/keypoint_spikes.h"
#include "fanpose/io/recording/multi_view_reader.h"

namespace fanpose {

namespace {

bool shows_smooth_motion(const CaptureView& view) {
  constexpr size_t kSampleCount = 40;
  const std::span<const FrameNumber> frames = view.get_frames();
  ViewReader reader(view, 1);
  const auto read_keypoints = [&](FrameNumber frame) {
    return reader.read(static_cast<double>(frame - view.frame_offset)).keypoints;
  };
  std::vector<std::array<KeypointFrame, 3>> triples;
  for (const size_t index : sample_uniform_indices(frames.size(), kSampleCount)) {
    try {
      triples.push_back({read_keypoints(frames[index] - 1), read_keypoints(frames[index]),
                         read_keypoints(frames[index] + 1)});
    } catch (const InputError&) {
      continue;  // the track stage reports damaged frames
    }
  }
  return has_smooth_motion(triples);
}

}  // namespace

Recording open_configured_recording(const fs::path& directory, RecordingChoice choice,
                                    const Settings& settings) {
  choice.source = settings.source;
  choice.keypoint_layout = settings.keypoint_layout;
  if (settings.fps > 0) choice.frame_rate_hz = settings.fps;
  Recording recording = open_recording(directory, choice);
  if (settings.millimetres_per_unit) recording.rig.millimetres_per_unit = settings.millimetres_per_unit;
  for (CaptureView& view : recording.capture.views)
    view.suppresses_spikes = settings.fits_over_time() && view.keypoints && shows_smooth_motion(view);
  if (settings.sync == "none" || settings.sync == "auto") return recording;
  const std::vector<FrameNumber> frame_offsets = parse_frame_offsets(settings.sync, recording.rig.cameras);
  return apply_time_offsets(std::move(recording), frame_offsets);
}

}  // namespace fanpose
