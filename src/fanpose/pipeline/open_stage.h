#pragma once

#include "fanpose/io/recording/open_recording.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose {

/// Opens a recording with the source, layout, frame rate, unit and time offsets that `settings` give.
Recording open_configured_recording(const fs::path& directory, RecordingChoice choice,
                                    const Settings& settings);

}  // namespace fanpose
