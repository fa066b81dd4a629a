#pragma once

#include <array>
#include <string_view>

namespace fanpose {

/// The settings `graph.*` of configs/default.yaml.
struct GraphOptions {
  double score_floor{};
  double unseen_cost{};
  double mirrored_cost{};
  double twisted_limb_cost{};
  double shared_peak_cost{};
  double layout_tolerance{};
  double bone_weight{};
  double layout_weight{};
  double limb_weight{};
  double epipolar_scale{};
  double epipolar_weight{};
  double epipolar_limit{};
  double epipolar_unseen{};
  double witness_weight{};
  double triplet_weight{};
  double temporal_weight{};
  double borrowed_cost{};
};

struct GraphOptionKey {
  std::string_view name;
  double GraphOptions::* member;
  double min_value;
  double max_value;
};

/// Within these limits every cost stays in the range that a UAI file can hold.
inline constexpr std::array<GraphOptionKey, 17> kGraphOptionKeys = {{
    {"score_floor", &GraphOptions::score_floor, 0, 1},
    {"unseen_cost", &GraphOptions::unseen_cost, 0, 20},
    {"mirrored_cost", &GraphOptions::mirrored_cost, 0, 20},
    {"twisted_limb_cost", &GraphOptions::twisted_limb_cost, 0, 20},
    {"shared_peak_cost", &GraphOptions::shared_peak_cost, 0, 20},
    {"layout_tolerance", &GraphOptions::layout_tolerance, 0, 20},
    {"bone_weight", &GraphOptions::bone_weight, 0, 10},
    {"layout_weight", &GraphOptions::layout_weight, 0, 10},
    {"limb_weight", &GraphOptions::limb_weight, 0, 10},
    {"epipolar_scale", &GraphOptions::epipolar_scale, 0.001, 1},
    {"epipolar_weight", &GraphOptions::epipolar_weight, 0, 10},
    {"epipolar_limit", &GraphOptions::epipolar_limit, 0, 20},
    {"epipolar_unseen", &GraphOptions::epipolar_unseen, 0, 20},
    {"witness_weight", &GraphOptions::witness_weight, 0, 10},
    {"triplet_weight", &GraphOptions::triplet_weight, 0, 10},
    {"temporal_weight", &GraphOptions::temporal_weight, 0, 10},
    {"borrowed_cost", &GraphOptions::borrowed_cost, 0, 20},
}};

}  // namespace fanpose
