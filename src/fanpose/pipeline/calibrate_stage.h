#pragma once

#include <optional>
#include <span>

#include "fanpose/calibration/detections_by_view.h"
#include "fanpose/io/recording/recording.h"
#include "fanpose/pipeline/run_context.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

/// Returns whether the people in `chunks` give a reason for validate_and_correct_rig(). They show only the
/// views in which the calibration led to a person, so they cannot prove a fault.
bool needs_full_rig_check(std::span<const TrackedChunk> chunks, const Rig& rig, const Skeleton& skeleton);

/// Validates the rig on single-view detections. As the settings allow, it then applies time offsets, excludes
/// one faulty camera and refines the camera poses. Returns the corrected recording, or nullopt if nothing
/// changed. Throws InputError on a fault that remains.
std::optional<Recording> validate_and_correct_rig(const Recording& recording, const RunContext& context);

}  // namespace fanpose
