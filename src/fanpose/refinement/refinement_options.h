#pragma once

namespace fanpose {

/// The settings `refinement.*` of configs/default.yaml.
struct RefinementOptions {
  bool enabled{};
  double max_gap_seconds{};
  double one_view_seconds{};
  double acceleration{};    ///< in statures per second squared
  double bone_tolerance{};  ///< in statures
};

}  // namespace fanpose
