#pragma once

#include <numbers>

#include <Eigen/Geometry>

#include "fanpose/io/text/word_reader.h"

namespace fanpose {

inline constexpr uintmax_t kMaxMotionFileBytes = 256 << 20;

/// One number in each frame of a motion file: a shift along an axis, or a turn about it in degrees.
struct MotionChannel {
  int axis = 0;
  bool turns = false;

  /// Reads a name such as "rx", "TY", "Zrotation" or "Xposition".
  static MotionChannel read(WordReader& words) {
    const std::string name = words.keyword();
    const size_t letter = name.find_first_of("xyz");
    if (letter == std::string::npos) throw words.error(fmt::format("unknown channel '{:.40}'", name));
    return {name[letter] - 'x', name.find('r') != std::string::npos};
  }

  [[nodiscard]] Eigen::Matrix3d turn(double degrees) const {
    return Eigen::AngleAxisd(degrees * std::numbers::pi / 180, Eigen::Vector3d::Unit(axis))
        .toRotationMatrix();
  }
};

inline Eigen::Vector3d read_vector(WordReader& words) {
  Eigen::Vector3d vector;
  for (double& coordinate : vector) coordinate = words.number();
  return vector;
}

}  // namespace fanpose
