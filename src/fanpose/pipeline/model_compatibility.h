#pragma once

#include <string>

#include "fanpose/io/recording/capture.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose {

/// Returns the description of the part detector that a trained model stores, and is valid for. `point_count`
/// is that of keypoints.
std::string describe_detector(InputModality modality, size_t point_count, const Settings& settings);
std::string describe_detector(const Capture& capture, const Settings& settings);

/// Throws InputError if the settings name a model that was trained for another detector.
void check_model_compatibility(const Settings& settings, const std::string& detector);

}  // namespace fanpose
