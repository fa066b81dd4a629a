#pragma once

#include "fanpose/io/recording/open_recording.h"

namespace fanpose {

/// Opens one take of a HumanEva subject's directory, with the release's frame numbers and partitions.
Recording open_humaneva_recording(const fs::path& directory, const RecordingChoice& choice);

}  // namespace fanpose
