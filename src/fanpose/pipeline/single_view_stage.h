#pragma once

#include "fanpose/calibration/detections_by_view.h"
#include "fanpose/io/recording/capture.h"
#include "fanpose/pipeline/models.h"

namespace fanpose {

/// Which frames are examined. The counts bound the cost, which for images is the network's.
struct FrameSampling {
  size_t segment_count = 0;  ///< of consecutive frames, spread over the timeline
  size_t segment_length = 0;
  FrameNumber stride = 1;         ///< in frame numbers
  size_t single_frame_count = 0;  ///< spread over the timeline besides, so that a fault in any part shows
  size_t min_strided_count = 20;  ///< a shorter timeline is examined completely
};

inline constexpr FrameSampling kImageSampling = {.segment_count = 2, .segment_length = 150, .stride = 2};
inline constexpr FrameSampling kKeypointSampling = {
    .segment_count = 3, .segment_length = 400, .single_frame_count = 200};

/// Returns the 2D poses that each view shows by itself in a sample of the frames. It needs no calibration.
/// `frame_step` is that of the requested range.
DetectionsByView detect_in_single_views(const Capture& capture, const Timeline& timeline,
                                        FrameNumber frame_step, const Settings& settings,
                                        const Models& models);

}  // namespace fanpose
