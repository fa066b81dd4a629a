#include "fanpose/tracking/unassigned_poses.h"

#include <set>

#include "fanpose/detection/candidates.h"

namespace fanpose {

UnassignedPoses::UnassignedPoses(const MultiViewFrame& frame, std::span<const JointRegressors> regressors,
                                 std::span<const Camera> cameras, const Skeleton& skeleton)
    : poses_(cameras.size()), person_indices_(cameras.size()) {
  for (size_t view = 0; view < cameras.size(); ++view) {
    const std::vector<Pose2D>& people = frame.views[view].keypoints.people;
    for (size_t person = 0; person < people.size(); ++person) {
      std::optional<PoseRays> pose =
          PoseRays::from_pose(regress_joints(people[person], regressors[view]), cameras[view], skeleton);
      if (!pose) continue;
      poses_[view].push_back(std::move(*pose));
      person_indices_[view].push_back(person);
    }
  }
}

void UnassignedPoses::remove(std::span<const CrossViewMatch> matches) {
  for (size_t view = 0; view < poses_.size(); ++view) {
    std::set<ptrdiff_t, std::greater<>> indices;
    for (const CrossViewMatch& match : matches) {
      if (match[view] != nullptr) indices.insert(match[view] - poses_[view].data());
    }
    for (const ptrdiff_t index : indices) {
      poses_[view].erase(poses_[view].begin() + index);
      person_indices_[view].erase(person_indices_[view].begin() + index);
    }
  }
}

}  // namespace fanpose
