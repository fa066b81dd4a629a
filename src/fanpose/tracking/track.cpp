#include "fanpose/tracking/track.h"

#include <algorithm>
#include <cmath>

#include "fanpose/body/displacement.h"

namespace fanpose {

Vector3d Track::predict_translation(double timestamp_seconds) const {
  return velocity_ * std::min(timestamp_seconds - last_.timestamp_seconds, options_.max_prediction_seconds);
}

BodyHypothesis Track::predict_body(double timestamp_seconds) const {
  BodyHypothesis body = last_.body;
  body.centre += predict_translation(timestamp_seconds);
  return body;
}

Pose Track::predict_pose(double timestamp_seconds) const {
  const Vector3d translation = predict_translation(timestamp_seconds);
  Pose pose = last_.pose;
  for (std::optional<Vector3d>& point : pose) {
    if (point) *point += translation;
  }
  return pose;
}

void Track::update(PersonSnapshot snapshot) {
  velocity_ = filter_velocity(velocity_, snapshot.body.centre - last_.body.centre,
                              snapshot.timestamp_seconds - last_.timestamp_seconds, snapshot.body.stature,
                              options_.velocity_time_constant_seconds);
  last_ = std::move(snapshot);
}

}  // namespace fanpose
