#pragma once

#include <span>

#include "fanpose/body/color_descriptor.h"
#include "fanpose/detection/multi_view_frame.h"

namespace fanpose {

/// Samples the images along the bones between the selected candidates of `views`.
ColorDescriptor compute_color_descriptor(std::span<const ViewObservation> views,
                                         std::span<const CameraFrame> frames, const Skeleton& skeleton);

}  // namespace fanpose
