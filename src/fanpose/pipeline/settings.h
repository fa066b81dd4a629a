#pragma once

#include <string>

#include "fanpose/detection/candidates.h"
#include "fanpose/estimation/estimator_options.h"
#include "fanpose/io/recording/source_location.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/refinement/refinement_options.h"
#include "fanpose/scene/region.h"
#include "fanpose/tracking/search_options.h"

namespace fanpose {

/// configs/default.yaml explains each setting, and is the one place that holds its default.
struct Settings {
  std::optional<double> millimetres_per_unit;  ///< nullopt to infer it from the subject's stature
  std::optional<double> height_mm;             ///< of the subject, to check the scale
  double fps{};
  std::optional<InputModality> source;  ///< nullopt to prefer images
  std::string keypoint_layout;          ///< empty to detect it
  std::string sync;                     ///< none, auto, or offsets such as "C2=6,C3=-1"
  bool check_rig{};
  bool refine_rig{};
  int people{};  ///< 0 for all
  Region region;
  bool stills{};
  bool allows_bf16{};
  fs::path model;              ///< empty for none, like the forest and the offsets
  std::string model_detector;  ///< that it was trained for
  fs::path forest;
  fs::path offsets;
  fs::path network_card;
  fs::path layout;
  fs::path skeleton;
  fs::path joint_map;  ///< empty for none
  int chunk_frames{};
  int chunk_overlap{};
  SearchOptions search;
  CandidateOptions candidates;
  EstimatorOptions estimator;
  RefinementOptions refinement;

  /// Every setting as text, by its dotted key such as "graph.unseen_cost".
  TextMap record;

  [[nodiscard]] bool fits_over_time() const { return refinement.enabled && estimator.uses_mrf() && !stills; }

  /// The defaults, overridden in turn by `base` or else a model's settings, by a user's file, and by
  /// `overrides`. Throws InputError on an unknown key, naming the nearest known one, or on a value out of
  /// range.
  static Settings load(const std::optional<fs::path>& file = {}, const TextMap& overrides = {},
                       const std::optional<fs::path>& base = {});
};

}  // namespace fanpose
