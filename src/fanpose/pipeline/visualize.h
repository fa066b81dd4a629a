#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fanpose/base/frame_range.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/truth.h"

namespace fanpose {

struct VisualizeRequest {
  fs::path results;                   ///< of one recording or a batch
  std::optional<fs::path> output;     ///< by default `results`
  bool force = false;                 ///< replaces files that were edited
  TruthChoice truth;                  ///< by default each recording's own, if it has one
  std::optional<fs::path> recording;  ///< where it is now; for a batch, the recordings' common parent
  FrameRange frames;                  ///< of the overlays
  bool candidates = false;
  std::optional<std::string> heatmap_part;
  std::optional<std::string> epipolar_part;
  FrameProgress on_frame = [](size_t) {};
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

struct Visualization {
  std::optional<fs::path> page;
  std::vector<ResultDirectory> with_overlays;
};

/// Writes each recording's report, overlays and video, atomically, and a batch's index. A long recording gets
/// overlays only of frames that are named.
Visualization visualize(const VisualizeRequest& request);

}  // namespace fanpose
