#pragma once

#include <span>
#include <vector>

#include "fanpose/association/residuals.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/refinement/frame_track_state.h"
#include "fanpose/refinement/refinement_options.h"

namespace fanpose {

/// Scores are in views: a fully reliable observation that agrees with a position adds 1 per frame. The
/// defaults were chosen on HumanEva's full-frame detections and Shelf.
struct RootPathOptions {
  ResidualDeviations deviations = {.ray_statures = 0.12, .log_scale = 0.25};
  double single_view_cost =
      0.1;  ///< of a position whose depth comes from one view's size; also the least weight that proposes one
  size_t max_single_view_count = 3;  ///< such positions per frame
  double persistent_bonus = 0.5;     ///< for a triangulated position of a persistent tracklet
  double break_cost = 8;             ///< of starting a new segment
  /// Motion up to this speed is free, or up to a sprint between consecutive triangulated positions. The rest
  /// costs its square in these deviations.
  double run_speed_statures_per_second = 2.5;
  double triangulated_deviation_statures = 0.08;
  double single_view_deviation_statures = 0.2;
  double min_claimed_support = 0.02;  ///< an observation with less is not assigned to the path
};

struct RootPathQuery {
  int identity = 0;
  double stature_mm = 0;
  std::span<const Camera> cameras_mm;
  double step_seconds = 0;  ///< the typical interval between frames
  /// If true, a lone 2D pose may be anyone, so single-view positions only connect triangulated ones.
  bool has_other_people = false;
  RefinementOptions refinement;
  RootPathOptions options;
};

struct RootPathPoint {
  size_t frame_index = 0;
  Vector3d centre_mm;
  bool is_triangulated = false;  ///< it is the identity's own RootEstimate of that frame
};

/// Returns the piecewise continuous path of one identity's root that the reliable observations support best
/// (Viterbi). Short gaps are interpolated. The points are in order of time.
std::vector<RootPathPoint> find_root_path(std::span<const FrameTrackState> frames,
                                          const RootPathQuery& query);

/// Gives the identity a RootEstimate at each point of `path`, in place of any that lies off it, and assigns
/// it the available observations there.
void apply_root_path(std::span<const RootPathPoint> path, const RootPathQuery& query,
                     std::span<FrameTrackState> frames);

}  // namespace fanpose
