#pragma once

#include <span>

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/recording/recording_files.h"

namespace fanpose {

/// Reads a calibration file with those that belong to it, or the one calibration in a folder and below.
Calibration read_calibration(const fs::path& path);

/// The one calibration among a recording's files. If there is none, it may be in a folder called
/// "calibration" one or two levels up, as in Pose2Sim's projects of several trials.
std::optional<Calibration> find_calibration(const fs::path& recording, std::span<const DetectedFile> files);

/// The same, but throws InputError if there is none.
Calibration require_calibration(const fs::path& recording, std::span<const DetectedFile> files);

}  // namespace fanpose
