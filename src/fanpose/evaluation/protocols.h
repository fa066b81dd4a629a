#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "fanpose/evaluation/errors.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// HumanEva's own error: each frame's mean over the joints that were reported, then the mean over frames.
struct HumanEvaScores {
  Errors world_mm;
  std::map<std::string, Errors> image_px;  ///< of the pose's projection, by camera

  /// `limb_ends` has the truth once, or once for each of the two limbs that meet at a joint.
  void add_frame(std::span<const PersonResult> people, std::span<const Pose> limb_ends,
                 std::span<const Camera> cameras);
};

/// The PCP of Shelf and Campus, in which each actor takes the nearest pose, even another's, so that false
/// people cost nothing.
class ShelfScores {
 public:
  explicit ShelfScores(Skeleton skeleton);

  void add_frame(std::span<const PersonResult> people, const std::map<int, Pose>& actors);

  /// In the truth's order.
  [[nodiscard]] std::vector<double> pcp_of_actors() const;
  /// The mean of the first three actors', as published results have it.
  [[nodiscard]] std::optional<double> pcp() const;

 private:
  struct Tally {
    size_t correct = 0;
    size_t parts = 0;
  };

  Skeleton skeleton_;
  std::vector<std::pair<int, int>> parts_;
  std::map<int, Tally> actors_;
};

}  // namespace fanpose
