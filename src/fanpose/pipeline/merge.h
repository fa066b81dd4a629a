#pragma once

#include <functional>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/pipeline/summary.h"

namespace fanpose {

struct MergeRequest {
  std::vector<fs::path> sources;  ///< the outputs that the shards were given, which may be one folder
  fs::path output;
  bool force = false;
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

struct Merged {
  DetectionSummary summary;
  size_t recordings = 1;
};

/// Links the chunks of one recording's shards, or gathers a batch's results. The results are those of a run
/// without shards. Throws InputError, naming them, if any shards are missing or of another run.
Merged merge(const MergeRequest& request);

}  // namespace fanpose
