#pragma once

#include "fanpose/io/recording/recording.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/pipeline/run_context.h"

namespace fanpose {

/// Returns the record of a run on `recording`, with its fingerprint. `millimetres_per_unit` is that of the
/// calibration, if it is known.
RunRecord make_run_record(const Recording& recording, std::optional<double> millimetres_per_unit,
                          const RunContext& context);

/// Returns whether only the selected subject is tracked. Keypoints are cheap, so everyone in them is tracked.
inline bool tracks_single_subject(bool from_keypoints, const Settings& settings) {
  return !from_keypoints && settings.people == 1 && settings.region.is_everywhere();
}

}  // namespace fanpose
