#include "fanpose/render/walker.h"

#include <numbers>

namespace fanpose {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kStrideMm = 1150;
constexpr double kAnkleHeightMm = 80;

Matrix3d yaw(double angle) { return Eigen::AngleAxisd(angle, Vector3d::UnitZ()).toRotationMatrix(); }

/// Swings what hangs down forward by the angle.
Matrix3d swing(double angle) { return Eigen::AngleAxisd(-angle, Vector3d::UnitY()).toRotationMatrix(); }

/// A smooth rise to 1 round one phase of the stride.
double pulse(double phase, double centre, double sharpness) {
  return std::exp(sharpness * (std::cos(phase - centre) - 1));
}

Outfit any_outfit(Random& random) {
  const std::array<Colour, 5> shirts = {Colour(0.7, 0.13, 0.12), Colour(0.13, 0.3, 0.62),
                                        Colour(0.12, 0.42, 0.25), Colour(0.42, 0.18, 0.5),
                                        Colour(0.2, 0.2, 0.22)};
  return {random.uniform(0.62, 1) * Colour(0.9, 0.68, 0.56), random.uniform(0.3, 1) * Colour(0.25, 0.17, 0.1),
          shirts[random.index(shirts.size())], random.uniform(0.5, 1.2) * Colour(0.15, 0.17, 0.25),
          Colour::Constant(random.uniform(0.08, 0.25))};
}

}  // namespace

Walker::Walker(Random& random)
    : scale_(random.uniform(0.92, 1.05)),
      strides_a_second_(random.uniform(0.8, 0.95)),
      arm_swing_(random.uniform(0.3, 0.5)),
      path_radius_mm_(random.uniform(700, 950)),
      start_angle_(random.uniform(0, 2 * kPi)),
      turn_(2 * random.index(2) - 1),
      outfit_(any_outfit(random)) {}

const std::vector<std::string>& Walker::joint_names() {
  static const std::vector<std::string> names = {
      "pelvis", "thorax", "l_shoulder", "l_elbow", "l_wrist", "r_shoulder", "r_elbow", "r_wrist",
      "l_hip",  "l_knee", "l_ankle",    "r_hip",   "r_knee",  "r_ankle",    "head_top"};
  return names;
}

Pose Walker::pose(double seconds) const {
  const Posture body = posture(seconds);
  const auto& [left, right] = body.halves;
  return {body.pelvis,    body.thorax, left.shoulder, left.elbow,  left.wrist,
          right.shoulder, right.elbow, right.wrist,   left.hip,    left.knee,
          left.ankle,     right.hip,   right.knee,    right.ankle, body.head_top};
}

Posture Walker::posture(double seconds) const {
  const double strides = strides_a_second_ * seconds;
  const double angle = start_angle_ + turn_ * strides * kStrideMm * scale_ / path_radius_mm_;
  const Matrix3d heading = yaw(angle + turn_ * kPi / 2);
  const double left_phase = 2 * kPi * strides;  // the left heel strikes at 0
  const auto phase_of = [&](size_t half) { return left_phase + kPi * static_cast<double>(half); };
  const auto reach = [&](const Matrix3d& frame, const Vector3d& offset_mm) -> Vector3d {
    return frame * offset_mm * scale_;
  };

  Posture body{.hips = heading * yaw(-0.08 * std::cos(left_phase)),
               .chest = heading * yaw(0.08 * std::cos(left_phase)) * swing(-0.04),
               .head = heading * yaw(0.2 * turn_),
               .scale = scale_};
  for (size_t index = 0; index < 2; ++index) {
    Posture::Half& half = body.halves[index];
    const double phase = phase_of(index);
    const double hip_angle = 0.12 + 0.33 * std::cos(phase + 0.35);
    const double knee_angle = 0.05 + 0.22 * pulse(phase, 0.9, 5) + 1.0 * pulse(phase, 4.55, 2.6);
    half.hip = reach(body.hips, {0, index == 0 ? 90.0 : -90.0, 0});
    half.knee = half.hip + reach(heading * swing(hip_angle), {0, 0, -425});
    half.ankle = half.knee + reach(heading * swing(hip_angle - knee_angle), {0, 0, -415});
    half.foot = heading * swing(0.25 * pulse(phase, 0, 6) - 0.85 * pulse(phase, 4.1, 4));
  }
  body.pelvis = path_radius_mm_ * Vector3d(std::cos(angle), std::sin(angle), 0);
  body.pelvis.z() = kAnkleHeightMm * scale_ - std::min(body.halves[0].ankle.z(), body.halves[1].ankle.z());
  body.thorax = body.pelvis + reach(body.chest, {0, 0, 505});
  body.head_top = body.thorax + reach(body.head, {15, 0, 325});
  for (size_t index = 0; index < 2; ++index) {
    Posture::Half& half = body.halves[index];
    const double side = index == 0 ? 1 : -1;
    const double arm_angle = -arm_swing_ * std::cos(phase_of(index)) - 0.05;
    for (Vector3d* joint : {&half.hip, &half.knee, &half.ankle}) *joint += body.pelvis;
    half.shoulder = body.thorax + reach(body.chest, {0, side * 178, 0});
    half.elbow = half.shoulder + reach(body.chest * swing(arm_angle), {0, side * 50, -285});
    half.wrist = half.elbow + reach(body.chest * swing(1.5 * arm_angle + 0.5), {0, side * 20, -253});
  }
  return body;
}

}  // namespace fanpose
