#pragma once

#include <optional>

#include "fanpose/body/skeleton.h"
#include "fanpose/geometry/ray.h"

namespace fanpose {

/// The radius of the circle round the pelvis that encloses a standing body, in statures.
inline constexpr double kEnclosingRadius = 0.53;

/// Roughly where a body is, which way up and how large: the 3D hypothesis that crops and graphs start from.
struct BodyHypothesis {
  Vector3d centre = Vector3d::Zero();  ///< the pelvis
  Vector3d up = Vector3d::UnitZ();     ///< along the spine, of length 1
  double stature = 0;
};

/// Returns the median of the statures that the long bones imply, or nullopt if the pose has none.
std::optional<double> estimate_stature(const Pose& pose, const Skeleton& skeleton);

/// Returns the mean truncated difference between the pose's bone lengths and the skeleton's, in statures. It
/// is about 0.015 for a real person.
double compute_proportion_error(const Pose& pose, const Skeleton& skeleton);

/// Returns nullopt unless the pose has both ends of the spine.
std::optional<BodyHypothesis> fit_body_hypothesis(const Pose& pose, const Skeleton& skeleton);

/// The same for a pose that may lack them, such as an upper body or legs: each end is taken from the nearest
/// joints that the pose has.
std::optional<BodyHypothesis> fit_partial_body(const Pose& pose, const Skeleton& skeleton);

/// The plane through a body's centre that faces a camera. Its coordinates are in statures, with the spine
/// along y, so they do not depend on the camera's lens, roll or distance.
class BodyPlane {
 public:
  BodyPlane(const BodyHypothesis& body, const Vector3d& camera_centre);

  [[nodiscard]] Vector2d locate(const Ray& ray) const;
  [[nodiscard]] const Vector3d& up() const { return up_; }

 private:
  BodyHypothesis body_;
  Vector3d normal_;
  Vector3d right_;
  Vector3d up_;
};

}  // namespace fanpose
