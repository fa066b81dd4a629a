#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "fanpose/association/pose_matching.h"
#include "fanpose/body/point_names.h"
#include "fanpose/detection/multi_view_frame.h"

namespace fanpose {

/// The 2D poses of one frame's keypoints that no person has been given yet.
class UnassignedPoses {
 public:
  UnassignedPoses() = default;
  /// `regressors` and `cameras` have one entry per view.
  UnassignedPoses(const MultiViewFrame& frame, std::span<const JointRegressors> regressors,
                  std::span<const Camera> cameras, const Skeleton& skeleton);

  [[nodiscard]] const PosesByView& get_poses() const { return poses_; }

  /// Returns the index in the view's KeypointFrame::people of `pose`, which must be in get_poses()[view].
  [[nodiscard]] size_t get_person_index(size_t view, const PoseRays& pose) const {
    return person_indices_[view][&pose - poses_[view].data()];
  }

  [[nodiscard]] bool is_empty() const { return std::ranges::all_of(poses_, &std::vector<PoseRays>::empty); }

  /// Removes the poses of `matches`, which invalidates all matches.
  void remove(std::span<const CrossViewMatch> matches);

 private:
  PosesByView poses_;
  std::vector<std::vector<size_t>> person_indices_;
};

}  // namespace fanpose
