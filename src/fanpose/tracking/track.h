#pragma once

#include "fanpose/scene/person_snapshot.h"

namespace fanpose {

/// A constant-velocity model of the body's centre. The defaults follow from walking: the velocity changes
/// within a step, and a straight line predicts about one step ahead.
struct MotionModelOptions {
  double velocity_time_constant_seconds = 0.15;  ///< of the exponential filter on the measured velocity
  double max_prediction_seconds = 0.5;           ///< the prediction stops moving after this interval
};

/// One tracked person. Lengths are in the cameras' unit.
class Track {
 public:
  Track(int id, PersonSnapshot snapshot, const MotionModelOptions& options = {})
      : id_(id), last_(std::move(snapshot)), options_(options) {}

  [[nodiscard]] int get_id() const { return id_; }
  [[nodiscard]] const PersonSnapshot& get_last_snapshot() const { return last_; }

  /// Returns the last body, translated to `timestamp_seconds`.
  [[nodiscard]] BodyHypothesis predict_body(double timestamp_seconds) const;
  /// Returns the last pose, translated to `timestamp_seconds`.
  [[nodiscard]] Pose predict_pose(double timestamp_seconds) const;

  /// `snapshot` must be later than the last one. A jump faster than a sprint resets the velocity.
  void update(PersonSnapshot snapshot);

 private:
  [[nodiscard]] Vector3d predict_translation(double timestamp_seconds) const;

  int id_;
  PersonSnapshot last_;
  MotionModelOptions options_;
  Vector3d velocity_ = Vector3d::Zero();  ///< per second
};

}  // namespace fanpose
