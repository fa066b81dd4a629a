#pragma once

#include <array>
#include <span>
#include <vector>

#include "fanpose/refinement/frame_track_state.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// Reduces tracked frames to FrameTrackStates, and measures the jitter of their 2D poses.
class RootObservationCollector {
 public:
  RootObservationCollector(std::span<const Camera> cameras_mm, const Skeleton& skeleton)
      : cameras_(cameras_mm), skeleton_(skeleton) {}

  /// Frames must come in order of time, in millimetres.
  void add_frame(const TrackedFrame& frame);
  [[nodiscard]] const FrameTrackState& get_last_state() const { return states_.back(); }

  [[nodiscard]] std::vector<FrameTrackState> finish() &&;

 private:
  struct ViewPose {
    int view = 0;
    Pose2D pose;
    double stature_px = 0;
  };

  /// Appends `observation`, completed from `view`, unless the 2D pose has no stature, or neither a root nor a
  /// `body`.
  void add_observation(const ViewObservation& view, RootObservation observation, const BodyHypothesis* body,
                       FrameTrackState& state, std::vector<ViewPose>& poses) const;
  /// Measures the jitter of the last state, given the poses of the frame after it.
  void measure_jitter(std::vector<ViewPose> next_poses);

  std::span<const Camera> cameras_;
  const Skeleton& skeleton_;
  std::vector<FrameTrackState> states_;
  std::vector<ViewPose> previous_poses_;
  std::vector<ViewPose> current_poses_;  ///< one per observation of the last state
};

}  // namespace fanpose
