#include "fanpose/detection/staged_search.h"

#include <algorithm>

#include "fanpose/detection/person_detector.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {

void StagedSearch::begin_frame(std::span<const CameraFrame> frames) {
  for (size_t view = 0; view < views_.size(); ++view) {
    if (!frames[view].image.empty()) views_[view].changes.update(frames[view].image);
  }
}

bool StagedSearch::run_stage(std::span<const CameraFrame> frames, const SearchStage& stage,
                             std::span<std::vector<PersonDetection>> detections) const {
  std::vector<std::pair<size_t, Crop>> windows;
  for (size_t view = 0; view < views_.size(); ++view) {
    if (frames[view].image.empty()) continue;
    for (const Crop& window : list_search_windows(frames[view].image.size(), stage, views_[view].up)) {
      if (views_[view].changes.has_changed(window)) windows.emplace_back(view, window);
    }
  }
  std::vector<std::vector<PersonDetection>> window_detections(windows.size());
  parallel_for(windows.size(), [&](size_t index) {
    const auto& [view, window] = windows[index];
    window_detections[index] = detector_.find_people(frames[view].image, window, stage);
  });
  for (size_t index = 0; index < windows.size(); ++index)
    detections[windows[index].first].append_range(window_detections[index]);
  for (std::vector<PersonDetection>& view_detections : detections)
    view_detections = merge_detections(std::move(view_detections));
  return !std::ranges::all_of(window_detections, &std::vector<PersonDetection>::empty);
}

void StagedSearch::clear_history() {
  for (ViewState& view : views_) view.changes = {};
}

}  // namespace fanpose
