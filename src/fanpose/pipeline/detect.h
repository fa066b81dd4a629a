#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fanpose/base/interruption.h"
#include "fanpose/io/recording/open_recording.h"
#include "fanpose/io/results/shard_directory.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/settings.h"
#include "fanpose/pipeline/summary.h"

namespace fanpose {

struct DetectRequest {
  std::vector<fs::path> recordings;
  /// Several recordings' results go to their paths below their common parent, within this folder.
  fs::path output;
  RecordingChoice choice;
  Settings settings;
  bool save_graphs = false;
  /// Writes into a folder that holds other files, or results of other inputs or settings.
  bool force = false;
  /// Of a batch, it does whole recordings; of one recording, the chunks that merge() links.
  std::optional<Shard> shard;
  Interruption interruption;
  FrameProgress on_frame = [](size_t) {};
  /// May be called from any thread.
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

struct BatchSummary {
  DetectionSummary finished;
  size_t recordings = 0;              ///< that finished
  std::vector<std::string> failures;  ///< why each of the other recordings has no results

  /// As one InputError, if there are any.
  void throw_failures() const;
};

/// Detects the poses of each recording. In a batch, a recording's InputError is noted and the rest go on.
/// After a batch that did not finish, the same request passes over the recordings that did.
BatchSummary detect(const DetectRequest& request);

}  // namespace fanpose
