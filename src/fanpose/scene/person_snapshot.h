#pragma once

#include "fanpose/base/frame_range.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// The part of a person's estimate that re-identification and prediction need.
struct PersonSnapshot {
  FrameNumber frame = 0;
  double timestamp_seconds = 0;
  BodyHypothesis body;
  ColorDescriptor colors;
  double visibility_score = 0;
  Pose pose;

  static PersonSnapshot from_estimate(const PersonEstimate& person, FrameNumber frame,
                                      double timestamp_seconds, const Skeleton& skeleton) {
    return {frame,         timestamp_seconds,       person.fit_body(skeleton),
            person.colors, person.visibility_score, person.pose};
  }
};

}  // namespace fanpose
