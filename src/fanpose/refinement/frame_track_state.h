#pragma once

#include <vector>

#include "fanpose/base/frame_range.h"
#include "fanpose/geometry/types.h"

namespace fanpose {

/// The root of one 2D pose. It is compact, because those of a whole recording stay in memory. Indices are -1
/// where they do not apply.
struct RootObservation {
  int view = 0;
  int person_index = -1;     ///< in TrackedFrame::people
  int unmatched_index = -1;  ///< or else in TrackedFrame::unmatched
  int previous_index = -1;   ///< of the nearest observation of this view in the previous frame
  int identity = -1;         ///< of the root path that claimed it
  Eigen::Vector3f direction;
  float stature_radians = 0;
  float bone_length_excess = 0;
  float jitter_statures =
      0;  ///< the distance to the nearest poses of the adjacent frames; NaN if there are none
  float residual_statures =
      INFINITY;  ///< the median distance of its rays from its person's triangulated pose
  float reliability_weight = 1;
};

/// One person's root position in one frame.
struct RootEstimate {
  Vector3d centre_mm;
  int person_index = -1;       ///< in TrackedFrame::people; -1 if only the root path places the person here
  int identity = -1;           ///< -1 for a person who is not reported
  bool is_persistent = false;  ///< the tracklet is longer than a false positive's
  bool is_distinct = false;  ///< the tracklet overlaps others, or is confirmed by its views, for long enough
                             ///< to be a separate person
};

/// What the linking of a whole recording keeps of one frame.
struct FrameTrackState {
  double timestamp_seconds = 0;
  std::vector<RootObservation> observations;
  std::vector<RootEstimate> people;
};

}  // namespace fanpose
