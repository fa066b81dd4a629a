#pragma once

#include <map>
#include <span>
#include <vector>

#include "fanpose/base/frame_range.h"
#include "fanpose/body/keypoints.h"

namespace fanpose {

/// For each view, the 2D poses in some frames, with the skeleton's joints. They do not depend on a
/// calibration.
using DetectionsByView = std::vector<std::map<FrameNumber, std::vector<Pose2D>>>;

/// Pointers into a DetectionsByView: for some frames, each view's poses, or null if it has none.
using DetectionSample = std::vector<std::vector<const std::vector<Pose2D>*>>;

/// Returns the greatest common divisor of the intervals between frames, or 0 if each view has at most one
/// frame.
FrameNumber compute_frame_stride(const DetectionsByView& detections);

/// Returns up to `max_count` evenly spaced frames in which at least two views have a pose. View v contributes
/// its frame + `frame_offsets[v]`, rounded up to the stride.
/// Only frames in `range` are taken. `sampled_frames` receives their numbers.
DetectionSample sample_detections(const DetectionsByView& detections,
                                  std::span<const FrameNumber> frame_offsets, size_t max_count,
                                  const FrameRange& range = {},
                                  std::vector<FrameNumber>* sampled_frames = nullptr);

}  // namespace fanpose
