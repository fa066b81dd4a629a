#include "fanpose/timing/timeline.h"

#include "fanpose/base/median.h"

namespace fanpose {

std::map<FrameNumber, size_t> count_views_by_frame(std::span<const ViewFrames> views,
                                                   const FrameRange& range) {
  std::map<FrameNumber, size_t> counts;
  for (const auto& [frames, frame_offset] : views) {
    for (const FrameNumber frame : frames) {
      if (range.contains(frame - frame_offset)) ++counts[frame - frame_offset];
    }
  }
  return counts;
}

Timeline build_timeline(std::span<const ViewFrames> views, const FrameRange& range,
                        std::optional<double> frame_rate_hz) {
  Timeline timeline{.has_known_rate = frame_rate_hz.has_value()};
  std::vector<double> intervals;
  for (const auto& [frame, view_count] : count_views_by_frame(views, range)) {
    if (view_count < 2) continue;
    if (!timeline.frames.empty()) intervals.push_back(static_cast<double>(frame - timeline.frames.back()));
    timeline.frames.push_back(frame);
  }
  timeline.clock.frame_rate_hz =
      frame_rate_hz.value_or(kNominalFrameRateHz * median(std::move(intervals)).value_or(1));
  return timeline;
}

}  // namespace fanpose
