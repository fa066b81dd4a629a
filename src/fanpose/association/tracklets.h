#pragma once

#include <span>
#include <vector>

#include "fanpose/scene/person_snapshot.h"

namespace fanpose {

/// The statures and the end points of some frames of one person.
struct FrameSummary {
  struct Position {
    double timestamp_seconds = 0;
    Vector3d centre = Vector3d::Zero();
  };

  size_t frame_count = 0;
  double stature_sum = 0;
  double squared_stature_sum = 0;
  Position first;
  Position last;

  /// `later` must follow in time.
  void append(const FrameSummary& later);

  [[nodiscard]] double get_mean_stature() const { return stature_sum / static_cast<double>(frame_count); }
  /// Returns the standard deviation of the stature, relative to its mean.
  [[nodiscard]] double compute_stature_variation() const;
};

/// One person for as long as one chunk's tracker followed them without a gap.
struct Tracklet {
  PersonSnapshot first;  ///< in the chunk's lead-in, if the track starts there
  PersonSnapshot last;
  FrameNumber start_frame = 0;           ///< the first frame after the lead-in
  size_t shared_frame_count = 0;         ///< frames that have other people too
  Vector3d velocity = Vector3d::Zero();  ///< of the body's centre at the end, per second
  double visibility_sum = 0;             ///< over the frames in which the person is in the requested region
  FrameSummary all_frames;               ///< without the lead-in
  FrameSummary confirmed_frames;  ///< in which two views agree closely, so that they are no false positives

  void add_lead_in(const PersonSnapshot& snapshot) { first = last = snapshot; }
  void add_frame(PersonSnapshot snapshot, bool is_in_region, bool is_confirmed = true);
};

/// The terms of the link cost, of which a link may have at most 1. The defaults were chosen on Shelf and
/// Pose2Sim's demo.
struct TrackletLinkOptions {
  double max_gap_seconds = 2;
  /// The mean joint displacement costs 1 at this distance plus the speed times the gap.
  double position_tolerance_statures = 0.25;
  double speed_statures_per_second = 0.7;
  double cost_per_second = 0.15;
  double scale_tolerance = 0.1;  ///< the log ratio of statures that is free
  double color_weight = 2;
  double max_color_distance = 0.3;  ///< larger distances are truncated
};

/// Tracklets of one person, in order of time.
struct TrackletChain {
  std::vector<size_t> tracklets;
  FrameSummary all_frames;
  FrameSummary confirmed_frames;
  double visibility_sum = 0;
};

/// Links the tracklets that continue one another across chunk borders and short gaps. Returns the chains in
/// order of decreasing total visibility.
std::vector<TrackletChain> link_tracklets(std::span<const Tracklet> tracklets,
                                          const TrackletLinkOptions& options);

}  // namespace fanpose
