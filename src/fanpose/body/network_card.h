#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "fanpose/body/point_names.h"

namespace fanpose {

/// A network takes (value - mean) / deviation of each colour's value from 0 to 255.
struct NetworkInput {
  int width_px = 0;  ///< 0 for the size that its file gives
  int height_px = 0;
  Vector3d mean = Vector3d::Zero();  ///< in the network's order of colours
  Vector3d deviation = Vector3d::Constant(255);
  bool bgr = false;
};

/// How to use a part network. docs/networks.md explains each entry.
struct NetworkCard {
  enum class Outputs : uint8_t { kBlazePose, kHeatmaps, kSimCC };
  /// Which points of a heatmap and of the input coincide.
  enum class Alignment : uint8_t { kOrigin, kCorners, kCentres };

  std::filesystem::path person_detector;
  std::filesystem::path part_network;
  NetworkInput input;
  Outputs outputs = Outputs::kBlazePose;
  std::vector<std::string> output_names;  ///< empty for the first ones
  bool logits = false;
  Alignment alignment = Alignment::kOrigin;
  size_t point_count = 0;
  JointRegressors parts;
};

}  // namespace fanpose
