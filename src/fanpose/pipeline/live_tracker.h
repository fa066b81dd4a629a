#pragma once

#include <optional>

#include "fanpose/pipeline/tracker_factory.h"

namespace fanpose {

/// Tracks people one frame at a time, as the frames arrive. Without later frames there is no fit over time
/// and no rig validation, and a person who is lost returns with a new id. It is for one thread at a time.
class LiveTracker {
 public:
  /// `cameras` selects and orders the calibration's cameras; empty takes all. `points` names the keypoints,
  /// unless the settings or their number determine the layout.
  LiveTracker(const fs::path& calibration, const std::vector<std::string>& cameras,
              std::vector<std::string> points, Settings settings);
  LiveTracker(const LiveTracker&) = delete;
  LiveTracker& operator=(const LiveTracker&) = delete;

  [[nodiscard]] std::span<const Camera> get_cameras() const { return calibration_.cameras; }
  [[nodiscard]] const Skeleton& get_skeleton() const { return models_.skeleton; }

  /// Takes an 8-bit BGR image, or an empty one, for each camera. Throws InputError if the frame does not fit
  /// the cameras.
  FrameResult track(std::vector<cv::Mat> images);
  /// The same for each camera's keypoints.
  FrameResult track(std::vector<KeypointFrame> keypoints);

 private:
  /// Returns the next frame, with its timestamps and empty views.
  MultiViewFrame begin_frame(InputModality modality, size_t view_count);
  void create_tracker(std::vector<JointRegressors> regressors);
  /// Infers the unit from the first person, unless it is known.
  double get_millimetres_per_unit(const PersonEstimate& person);
  FrameResult finish_frame(const MultiViewFrame& frame);

  Settings settings_;
  Models models_;
  Calibration calibration_;
  std::vector<std::string> points_;
  CameraClock clock_;
  std::optional<double> millimetres_per_unit_;
  std::optional<InputModality> modality_;
  std::vector<cv::Size> image_sizes_;
  std::optional<TrackerFactory> factory_;
  std::optional<Tracker> tracker_;
  FrameNumber next_frame_ = 0;
};

}  // namespace fanpose
