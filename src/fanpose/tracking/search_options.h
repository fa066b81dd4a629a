#pragma once

namespace fanpose {

/// The settings `search.*` of configs/default.yaml.
struct SearchOptions {
  int survey_frames{};
  double min_detection_score{};
  int max_hypotheses{};
  double min_support{};
  double well_seen_share{};
  int max_crop_passes{};
  double crop_tolerance{};
  int newcomer_interval{};

  /// Returns whether `support` is enough to end a search in `view_count` views.
  [[nodiscard]] bool is_well_supported(double support, int view_count) const {
    return support >= well_seen_share * view_count;
  }
};

}  // namespace fanpose
