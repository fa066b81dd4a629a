#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fanpose/io/recording/open_recording.h"
#include "fanpose/pipeline/settings.h"
#include "fanpose/training/forest_training.h"

namespace fanpose {

struct TrainRequest {
  std::vector<fs::path> recordings;
  fs::path output;
  RecordingChoice choice;
  std::optional<fs::path> config;
  TextMap overrides;
  bool grows_forest = false;
  ForestOptions forest;
  std::vector<fs::path> backgrounds;  ///< videos or folders of images without people
  bool force = false;
  /// Told of each stage's name and unit, and gives the function that counts its steps.
  std::function<FrameProgress(const std::string& stage, const std::string& unit)> on_stage =
      [](const std::string&, const std::string&) { return [](size_t) {}; };
};

struct TrainingReport {
  size_t poses = 0;  ///< that were learned from
  size_t held_out_poses = 0;
  /// On those, each frame by itself: with the terms that training started from, and with the model.
  double before_mm = 0;
  double after_mm = 0;
};

/// Learns a model from recordings that have a truth. Its folder appears whole or not at all.
TrainingReport train(const TrainRequest& request);

}  // namespace fanpose
