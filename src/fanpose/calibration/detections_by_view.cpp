#include "fanpose/calibration/detections_by_view.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "fanpose/base/sampling.h"

namespace fanpose {

FrameNumber compute_frame_stride(const DetectionsByView& detections) {
  FrameNumber stride = 0;
  for (const auto& view : detections) {
    for (const FrameNumber frame : view | std::views::keys)
      stride = std::gcd(stride, frame - view.begin()->first);
  }
  return stride;
}

DetectionSample sample_detections(const DetectionsByView& detections,
                                  std::span<const FrameNumber> frame_offsets, size_t max_count,
                                  const FrameRange& range, std::vector<FrameNumber>* sampled_frames) {
  const FrameNumber stride = std::max<FrameNumber>(1, compute_frame_stride(detections));
  std::set<FrameNumber> frames;
  for (const auto& view : detections) frames.insert_range(view | std::views::keys);

  std::vector<std::pair<FrameNumber, DetectionSample::value_type>> usable;
  for (const FrameNumber frame : frames) {
    if (!range.contains(frame)) continue;
    std::vector<const std::vector<Pose2D>*> views(detections.size());
    for (size_t view = 0; view < detections.size(); ++view) {
      const FrameNumber view_frame = frame + frame_offsets[view];
      const auto entry = detections[view].lower_bound(view_frame);
      if (entry != detections[view].end() && entry->first < view_frame + stride && !entry->second.empty())
        views[view] = &entry->second;
    }
    if (std::ranges::count(views, nullptr) + 2 <= std::ssize(views))
      usable.emplace_back(frame, std::move(views));
  }

  DetectionSample sample;
  for (const size_t index : sample_uniform_indices(usable.size(), max_count)) {
    sample.push_back(std::move(usable[index].second));
    if (sampled_frames != nullptr) sampled_frames->push_back(usable[index].first);
  }
  return sample;
}

}  // namespace fanpose
