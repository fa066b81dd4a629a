#include "fanpose/io/recording/recording.h"

#include <algorithm>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/recording/image_size.h"
#include "fanpose/io/recording/view_pairing.h"

namespace fanpose {
namespace {

std::vector<Camera> select_view_cameras(const Capture& capture, const Calibration& calibration) {
  std::vector<Camera> cameras;
  cameras.reserve(capture.views.size());
  for (const CaptureView& view : capture.views)
    cameras.push_back(*std::ranges::find(calibration.cameras, view.name, &Camera::name));
  return cameras;
}

void check_view_cameras(const Capture& capture, const Calibration& calibration) {
  const std::vector<Camera> cameras = select_view_cameras(capture, calibration);
  if (cameras.size() < 2 || cameras.size() > Recording::kMaxViews)
    throw InputError(
        capture.directory,
        fmt::format("needs at least two views and at most {}, each with a calibration and frames, but has {}",
                    Recording::kMaxViews, cameras.size()));
  if (std::ranges::all_of(cameras,
                          [&](const Camera& camera) { return camera.centre() == cameras[0].centre(); }))
    throw InputError(calibration.source, "puts all cameras in one place; calibrate their positions too");
}

}  // namespace

std::optional<std::string> Recording::describe_gaps() const {
  const auto incomplete_count =
      std::ranges::count_if(count_views_by_frame(capture.list_view_frames(), range),
                            [&](const auto& entry) { return entry.second < capture.views.size(); });
  if (incomplete_count == 0) return std::nullopt;
  return fmt::format("{} frames lack a view: {}", incomplete_count, capture.describe_frame_ranges());
}

Recording open_calibrated_capture(Capture capture, Calibration calibration,
                                  const std::string& keypoint_layout) {
  check_view_cameras(capture, calibration);
  capture = open_capture(std::move(capture), keypoint_layout);
  Rig rig{select_view_cameras(capture, calibration), calibration.millimetres_per_unit};
  for (size_t index = 0; index < capture.views.size(); ++index) {
    const CaptureView& view = capture.views[index];
    if (!view.images) {
      assume_image_size(rig.cameras[index], view.keypoint_extent_px);
      continue;
    }
    try {
      if (const auto assumption =
              adopt_image_size(rig.cameras[index], view.image_size, view.images->get_quarter_turns(),
                               calibration.crops_about_centre))
        capture.warnings.push_back(fmt::format("{} {}", view.location.path.filename().string(), *assumption));
    } catch (const InputError& error) {
      throw InputError(view.location.path, error.what());
    }
  }
  return {std::move(capture), std::move(calibration), std::move(rig)};
}

Recording assign_timeline(Recording recording, std::optional<double> frame_rate_hz) {
  recording.timeline = build_timeline(recording.capture.list_view_frames(), recording.range, frame_rate_hz);
  if (recording.timeline.frames.empty())
    throw InputError(recording.capture.directory,
                     "no two cameras share a selected frame: " + recording.capture.describe_frame_ranges());
  return recording;
}

Recording apply_time_offsets(Recording recording, std::span<const FrameNumber> frame_offsets) {
  for (size_t view = 0; view < frame_offsets.size(); ++view)
    recording.capture.views[view].frame_offset += frame_offsets[view];
  const std::optional<double> frame_rate_hz = recording.timeline.get_known_rate_hz();
  return assign_timeline(std::move(recording), frame_rate_hz);
}

Recording exclude_view(Recording recording, size_t view) {
  Capture& capture = recording.capture;
  capture.excluded_sources.push_back(capture.views[view].location.path);
  capture.views.erase(capture.views.begin() + static_cast<ptrdiff_t>(view));
  recording.rig.cameras.erase(recording.rig.cameras.begin() + static_cast<ptrdiff_t>(view));
  const std::optional<double> frame_rate_hz = recording.timeline.get_known_rate_hz();
  return assign_timeline(std::move(recording), frame_rate_hz);
}

std::vector<FrameNumber> parse_frame_offsets(std::string_view text, std::span<const Camera> cameras) {
  std::vector<FrameNumber> offsets(cameras.size());
  for (const std::string_view entry : split_words(text, ",")) {
    const size_t separator = entry.rfind('=');
    const auto offset = separator == std::string_view::npos
                            ? std::nullopt
                            : whole_number(parse_number(trim(entry.substr(separator + 1))));
    if (!offset)
      throw InputError(
          fmt::format("--sync takes none, auto, or offsets in frames such as C2=6,C3=-1, not '{}'", text));
    offsets[find_camera_index(entry.substr(0, separator), cameras)] = *offset;
  }
  return offsets;
}

}  // namespace fanpose
