#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fanpose/evaluation/protocols.h"
#include "fanpose/evaluation/scores.h"
#include "fanpose/pipeline/truth.h"

namespace fanpose {

enum class Protocol : uint8_t {
  kAll,    ///< every joint that the truth has
  kLimbs,  ///< the shoulders to wrists and hips to ankles, which data sets define most alike
  kHumanEva,
  kShelf,  ///< and Campus
};

struct Evaluation {
  Scores scores;
  std::optional<HumanEvaScores> humaneva;
  std::optional<ShelfScores> shelf;
  std::string name;
  std::vector<std::pair<FrameNumber, std::optional<double>>> frame_errors_mm;
  size_t recordings = 0;
  /// Frames of the truth that detect was not run on. They count as missed.
  size_t frames_not_run = 0;
  std::vector<std::string> notes;  ///< what was assumed or estimated of the truth
};

/// Pools the results in a folder or a batch of folders, against the chosen truth or else each recording's
/// own.
Evaluation evaluate(const fs::path& results, const TruthChoice& truth, Protocol protocol);

}  // namespace fanpose
