#pragma once

#include <string>

#include "fanpose/io/recording/capture.h"
#include "fanpose/io/results/run_yaml.h"

namespace fanpose {

/// Changes whenever a run's results could: with the version, the cameras, a setting, or the size or date of a
/// file that it reads.
std::string compute_run_fingerprint(const RunRecord& run, const Capture& capture);

/// Of what all recordings of a batch have in common.
std::string compute_batch_fingerprint(const TextMap& settings, const FrameRange& frames);

}  // namespace fanpose
