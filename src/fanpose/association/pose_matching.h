#pragma once

#include <vector>

#include "fanpose/association/pose_rays.h"

namespace fanpose {

using PosesByView = std::vector<std::vector<PoseRays>>;

/// For each view, the 2D pose that shows one person, or null.
using CrossViewMatch = std::vector<const PoseRays*>;

/// Costs are in statures. The defaults were chosen on Shelf and Pose2Sim's demo.
struct PoseMatchingOptions {
  double max_cost = 0.06;            ///< a pose with a higher cost is not matched
  double max_joint_residual = 0.12;  ///< limits the influence of one wrong keypoint
  /// The weight of the scale residual. On a level ring of cameras, the rays of any two upright people nearly
  /// intersect, and only their sizes differ.
  double scale_weight = 0.06;
  double scale_tolerance = 0.1;     ///< the log ratio of statures that is free
  double max_scale_residual = 0.4;  ///< limits that term, since a view along the body shows it much smaller
  /// In a match's score, the weights of its proportion error and of the log ratio of its stature to the
  /// median of all matches.
  double proportion_weight = 1;
  double stature_weight = 0.03;
  /// Two views cannot verify each other, so this many second views are tried.
  size_t initial_pair_count = 5;
};

/// Returns the poses of the other views that are most consistent with `poses[seed_view][seed_index]`,
/// together with that one.
CrossViewMatch match_across_views(const PosesByView& poses, size_t seed_view, size_t seed_index,
                                  const PoseMatchingOptions& options = {});

struct RankedMatch {
  size_t seed_view = 0;
  CrossViewMatch match;
  double score = 0;  ///< rises with the number of views and their agreement
};

/// Returns the matches of each pose, unless it is part of a well-verified one, best first. Matches can share
/// poses.
std::vector<RankedMatch> rank_matches(const PosesByView& poses, const Skeleton& skeleton,
                                      const PoseMatchingOptions& options = {});

bool share_pose(const CrossViewMatch& first, const CrossViewMatch& second);

/// Returns each joint's least-squares point, even if it is behind a camera.
Pose triangulate_pose_linear(const CrossViewMatch& match, size_t joint_count);

}  // namespace fanpose
