#include "fanpose/render/room.h"

#include <numbers>

#include <fmt/format.h>

namespace fanpose {
namespace {

constexpr double kHalfWidthMm = 5600;
constexpr double kHeightMm = 3400;

Colour any_colour(Random& random, double least, double most) {
  Colour colour = Colour::Constant(random.uniform(least, most));
  for (double& channel : colour) channel *= random.uniform(0.65, 1.1);
  return colour;
}

/// Something that stands against a wall. `frame` turns (along the wall, out from it, up) into the world.
void add_furniture(std::vector<Shape>& room, const Vector3d& foot, const Matrix3d& frame, Random& random) {
  const auto box = [&](const Vector3d& centre, const Vector3d& half_size, const Colour& colour) {
    room.push_back(Shape::box(foot + frame * centre, frame * half_size.asDiagonal(), colour));
  };
  const double width = random.uniform(300, 600);
  const Colour colour = any_colour(random, 0.3, 0.8);
  switch (random.index(4)) {
    case 0:  // a table with a screen
      box({0, 350, 740}, {width, 330, 20}, colour);
      for (const double side : {-1, 1}) box({side * (width - 30), 350, 360}, {20, 300, 360}, 0.6 * colour);
      box({0, 250, 980}, {260, 20, 180}, Colour::Constant(0.1));
      break;
    case 1:  // shelves of boxes
      for (const double height : {300, 750, 1200, 1650}) {
        box({0, 200, height}, {width, 190, 15}, colour);
        const double along = random.uniform(-0.5, 0.5) * width;
        box({along, 200, height + 140}, {0.4 * width, 150, 125}, any_colour(random, 0.2, 0.9));
      }
      break;
    case 2:  // a cupboard under a picture
      box({0, 250, 450}, {width, 240, 450}, colour);
      box({0, 15, 1800}, {0.8 * width, 15, 330}, any_colour(random, 0.2, 0.9));
      break;
    default:  // a door and a lamp
      box({0, 25, 1030}, {450, 25, 1030}, colour);
      box({600, 400, 900}, {14, 14, 900}, Colour::Constant(0.12));
      room.push_back(
          Shape::ellipsoid(foot + frame * Vector3d(600, 400, 1900), 130 * frame, Colour::Constant(1)));
  }
}

}  // namespace

std::vector<Shape> furnish_room(Random& random) {
  const auto flat = [](double half_width, double half_height) -> Matrix3d {
    return Vector3d(half_width, half_width, half_height).asDiagonal();
  };
  std::vector<Shape> room = {
      Shape::box({0, 0, kHeightMm / 2 - 10}, flat(kHalfWidthMm, kHeightMm / 2),
                 0.65 + any_colour(random, 0.2, 0.28)),
      Shape::box({0, 0, -12}, flat(kHalfWidthMm, 10), 0.5 + any_colour(random, 0.15, 0.3), 600),
      Shape::box({0, 0, -10}, flat(1900, 10), any_colour(random, 0.45, 0.65))};
  for (int wall = 0; wall < 4; ++wall) {
    const Matrix3d frame =
        Eigen::AngleAxisd(wall * std::numbers::pi / 2, Vector3d::UnitZ()).toRotationMatrix();
    for (int slot = -3; slot <= 3; ++slot) {
      const Vector3d foot = frame * Vector3d(1450 * slot + random.uniform(-120, 120), -kHalfWidthMm, 0);
      add_furniture(room, foot, frame, random);
    }
  }
  return room;
}

std::vector<Camera> place_cameras(int count, Random& random) {
  std::vector<Camera> cameras;
  for (int index = 0; index < count; ++index) {
    Camera& camera = cameras.emplace_back(Camera{fmt::format("C{}", index + 1), 640, 480});
    // Two cameras that faced each other would say little about depth.
    const double bearing =
        2 * std::numbers::pi * (index + random.uniform(-0.15, 0.15)) / std::max(count, 4) + 0.6;
    const Vector3d outwards(std::cos(bearing), std::sin(bearing), 0);
    Vector3d centre = random.uniform(4000, 4500) * outwards;
    centre.z() = random.uniform(1300, 2200);
    const Vector3d forward = (Vector3d(0, 0, 850) - centre).normalized();
    const Vector3d right = Eigen::AngleAxisd(random.uniform(-0.04, 0.04), forward) *
                           forward.cross(Vector3d::UnitZ()).normalized();
    camera.rotation << right.transpose(), forward.cross(right).transpose(), forward.transpose();
    camera.translation = -camera.rotation * centre;

    camera.intrinsics(0, 0) = camera.intrinsics(1, 1) = random.uniform(690, 750);
    camera.intrinsics(0, 2) = random.uniform(310, 330);
    camera.intrinsics(1, 2) = random.uniform(230, 250);
    camera.lens.coefficients = {random.uniform(-0.28, -0.15), random.uniform(0.08, 0.15),
                                random.uniform(-0.002, 0.002), random.uniform(-0.002, 0.002)};
  }
  return cameras;
}

}  // namespace fanpose
