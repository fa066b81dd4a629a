#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/recording/capture.h"
#include "fanpose/scene/rig.h"

namespace fanpose {

/// A capture with its calibration and its timeline.
struct Recording {
  static constexpr size_t kMaxViews = 64;

  Capture capture;
  Calibration calibration;  ///< as its file has it
  Rig rig;                  ///< one camera per view, with the size of its images
  FrameRange range;         ///< the requested frames
  Timeline timeline;
  std::string humaneva_take;

  /// Returns a warning that lists each camera's frames, or nullopt if every camera has every frame.
  [[nodiscard]] std::optional<std::string> describe_gaps() const;
};

/// Opens the views of `capture`, which are named after cameras of `calibration`, and adapts those cameras to
/// the image sizes. The result has no timeline yet.
Recording open_calibrated_capture(Capture capture, Calibration calibration,
                                  const std::string& keypoint_layout);

/// Returns `recording` with the timeline of its views and range. Throws InputError if no two views share a
/// frame.
Recording assign_timeline(Recording recording, std::optional<double> frame_rate_hz);

/// Returns `recording` with `frame_offsets` added to its views' offsets.
Recording apply_time_offsets(Recording recording, std::span<const FrameNumber> frame_offsets);

Recording exclude_view(Recording recording, size_t view);

/// Returns each camera's offset in a list such as "C2=6,C3=-1".
std::vector<FrameNumber> parse_frame_offsets(std::string_view text, std::span<const Camera> cameras);

}  // namespace fanpose
