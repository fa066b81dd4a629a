#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/association/pose_matching.h"
#include "fanpose/calibration/bundle_problem.h"
#include "fanpose/calibration/detections_by_view.h"

namespace fanpose {

struct PairError {
  size_t first_view = 0;
  size_t second_view = 0;
  double median_px = 0;  ///< of the symmetric distance from a keypoint to its epipolar line
};

/// The residuals that one set of cameras leaves on the most visible person of each sampled frame. Errors are
/// in statures.
class RigResiduals {
 public:
  /// That person in one frame.
  struct Frame {
    CrossViewMatch match;
    Pose pose;
    std::vector<std::optional<double>> view_errors;
  };

  RigResiduals(const DetectionSample& sample, std::span<const Camera> cameras, const Skeleton& skeleton);
  // The matches point into `poses_`, so a copy would dangle.
  RigResiduals(RigResiduals&&) = default;
  RigResiduals& operator=(RigResiduals&&) = default;

  [[nodiscard]] const std::vector<Camera>& get_cameras() const { return cameras_; }
  [[nodiscard]] const std::vector<Frame>& get_frames() const { return frames_; }

  /// For each view, the median over the frames of its mean reprojection error, or nullopt if it has no
  /// matched pose.
  [[nodiscard]] const std::vector<std::optional<double>>& get_view_errors() const { return view_errors_; }
  [[nodiscard]] double get_max_error() const { return std::ranges::max(view_errors_).value_or(0); }

  /// Returns the mean error of `views`, or of all views if that is empty.
  [[nodiscard]] double compute_mean_error(std::span<const size_t> views = {}) const;
  [[nodiscard]] std::vector<PairError> compute_pair_errors() const;
  /// Returns the bearings of each joint of each frame.
  [[nodiscard]] std::vector<std::vector<Bearing>> collect_bearings() const;

 private:
  std::vector<Camera> cameras_;
  std::vector<PosesByView> poses_;
  std::vector<Frame> frames_;
  std::vector<std::optional<double>> view_errors_;
};

/// Returns the rays of `poses` in order of decreasing visibility.
std::vector<PoseRays> select_visible_poses(std::span<const Pose2D> poses, const Camera& camera,
                                           const Skeleton& skeleton);

}  // namespace fanpose
