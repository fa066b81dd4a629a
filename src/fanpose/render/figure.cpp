#include "fanpose/render/figure.h"

#include "fanpose/geometry/rotation.h"

namespace fanpose {
namespace {

/// Builds a body from measures in millimetres of one that is 1750 mm tall.
class Sculptor {
 public:
  Sculptor(const Posture& posture, const Outfit& outfit) : posture_(posture), outfit_(outfit) {
    add_trunk();
    add_head();
    for (const Posture::Half& half : posture.halves) {
      add_arm(half);
      add_leg(half);
    }
  }

  std::vector<Shape> take() { return std::move(shapes_); }

 private:
  [[nodiscard]] Vector3d at(const Vector3d& origin, const Matrix3d& frame, const Vector3d& offset) const {
    return origin + frame * offset * posture_.scale;
  }

  void blob(const Vector3d& origin, const Matrix3d& frame, const Vector3d& offset, const Vector3d& radii,
            const Colour& colour) {
    shapes_.push_back(
        Shape::ellipsoid(at(origin, frame, offset), frame * (radii * posture_.scale).asDiagonal(), colour));
  }

  /// Rounded at both ends.
  void limb(const Vector3d& start, const Vector3d& end, double start_radius, double end_radius,
            const Colour& colour) {
    const Vector3d along = (end - start).normalized();
    const Vector3d across = along.unitOrthogonal() * start_radius * posture_.scale;
    shapes_.push_back(
        Shape::tube(start, end, across, along.cross(across), end_radius / start_radius, colour));
    blob(start, Matrix3d::Identity(), Vector3d::Zero(), Vector3d::Constant(start_radius), colour);
    blob(end, Matrix3d::Identity(), Vector3d::Zero(), Vector3d::Constant(end_radius), colour);
  }

  void add_trunk() {
    const Matrix3d& chest = posture_.chest;
    const auto band = [&](const Vector3d& start, const Vector3d& end, double depth, double width,
                          double taper, const Colour& colour) {
      shapes_.push_back(Shape::tube(start, end, chest.col(0) * depth * posture_.scale,
                                    chest.col(1) * width * posture_.scale, taper, colour));
    };
    const Vector3d hem = at(posture_.pelvis, posture_.hips, {0, 0, 55});
    const Vector3d waist = at(posture_.pelvis, posture_.hips, {4, 0, 200});
    const Vector3d breast = at(posture_.thorax, chest, {6, 0, -100});
    blob(posture_.pelvis, posture_.hips, {-8, 0, 15}, {112, 168, 125}, outfit_.trousers);
    band(hem, waist, 118, 170, 0.88, outfit_.shirt);
    band(waist, breast, 104, 150, 1.12, outfit_.shirt);
    blob(breast, chest, {0, 0, 0}, {117, 168, 165}, outfit_.shirt);
    for (const Posture::Half& half : posture_.halves)
      limb(at(posture_.thorax, chest, {-12, 0, 30}), half.shoulder, 58, 52, outfit_.shirt);
  }

  void add_head() {
    const Matrix3d& head = posture_.head;
    const Vector3d centre = at(posture_.head_top, head, {0, 0, -118});
    limb(at(posture_.thorax, posture_.chest, {4, 0, 52}), at(centre, head, {-10, 0, -50}), 54, 48,
         0.92 * outfit_.skin);
    blob(centre, head, {0, 0, 8}, {94, 75, 98}, outfit_.skin);
    blob(centre, head, {28, 0, -45}, {64, 58, 72}, outfit_.skin);
    blob(centre, head, {-13, 0, 28}, {97, 81, 90}, outfit_.hair);
    blob(centre, head, {-40, 0, -8}, {64, 68, 70}, outfit_.hair);
    blob(centre, head, {93, 0, -20}, {19, 15, 26}, 0.95 * outfit_.skin);
    blob(centre, head, {84, 0, -66}, {10, 25, 8}, outfit_.skin * Colour(0.8, 0.5, 0.5));
    for (const double side : {1, -1}) {
      blob(centre, head, {80, side * 31, 6}, {9, 16, 8}, Colour::Constant(0.85));
      blob(centre, head, {85, side * 31, 6}, {7, 8, 8}, Colour::Constant(0.08));
      blob(centre, head, {81, side * 33, 25}, {8, 22, 5}, outfit_.hair);
      blob(centre, head, {-2, side * 76, -10}, {16, 9, 28}, 0.9 * outfit_.skin);
    }
  }

  void add_arm(const Posture::Half& half) {
    const Vector3d muscle = half.elbow + 0.25 * (half.wrist - half.elbow);
    limb(half.shoulder, half.shoulder + 0.45 * (half.elbow - half.shoulder), 55, 50, outfit_.shirt);
    limb(half.shoulder, half.elbow, 50, 38, outfit_.skin);
    limb(half.elbow, muscle, 38, 40, outfit_.skin);
    limb(muscle, half.wrist, 40, 25, outfit_.skin);
    const Matrix3d hand =
        compute_shortest_rotation(posture_.chest.col(2), half.elbow - half.wrist) * posture_.chest;
    blob(half.wrist, hand, {0, 0, -60}, {41, 21, 62}, outfit_.skin);
    for (const double finger : {-27, -9, 9, 27})
      limb(at(half.wrist, hand, {finger, 0, -90}), at(half.wrist, hand, {finger * 1.1, 0, -160}), 10, 8,
           outfit_.skin);
    limb(at(half.wrist, hand, {25, 0, -35}), at(half.wrist, hand, {62, 0, -95}), 14, 10, outfit_.skin);
  }

  void add_leg(const Posture::Half& half) {
    const Vector3d cuff = half.hip + 0.68 * (half.knee - half.hip);
    const Vector3d calf = at(half.knee + 0.3 * (half.ankle - half.knee), half.foot, {-10, 0, 0});
    limb(half.hip, cuff, 90, 74, outfit_.trousers);
    limb(half.hip, half.knee, 82, 52, outfit_.skin);
    limb(half.knee, calf, 52, 57, outfit_.skin);
    limb(calf, half.ankle, 57, 33, outfit_.skin);
    blob(half.ankle, half.foot, {62, 0, -46}, {135, 48, 34}, outfit_.shoes);
    blob(half.ankle, half.foot, {5, 0, -34}, {70, 43, 46}, outfit_.shoes);
  }

  const Posture& posture_;
  const Outfit& outfit_;
  std::vector<Shape> shapes_;
};

}  // namespace

std::vector<Shape> dress(const Posture& posture, const Outfit& outfit) {
  return Sculptor(posture, outfit).take();
}

}  // namespace fanpose
