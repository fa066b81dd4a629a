#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/detection/image_detector.h"
#include "fanpose/detection/multi_view_frame.h"

namespace fanpose {

/// Runs the person detector on the windows of kSearchStages, in one view or several. It skips windows that
/// have not changed since a search that found nobody.
class StagedSearch {
 public:
  StagedSearch(const ImageDetector& detector, size_t view_count) : detector_(detector), views_(view_count) {}

  /// Sets the direction in which people stand in `view`, which saves searching the rotated windows.
  void set_up_direction(size_t view, const std::optional<Vector2d>& up) { views_[view].up = up; }

  /// Must be called once per frame, before run_stage().
  void begin_frame(std::span<const CameraFrame> frames);

  /// Merges the people in the windows of `stage` into `detections`, which has one list per view. Returns
  /// whether there were any.
  bool run_stage(std::span<const CameraFrame> frames, const SearchStage& stage,
                 std::span<std::vector<PersonDetection>> detections) const;

  /// Makes the next frame's search cover all windows. It is called after a search that succeeded.
  void clear_history();

 private:
  struct ViewState {
    std::optional<Vector2d> up;
    ChangeDetector changes;
  };

  const ImageDetector& detector_;
  std::vector<ViewState> views_;
};

}  // namespace fanpose
