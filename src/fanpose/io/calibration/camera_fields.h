#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "fanpose/base/error.h"
#include "fanpose/base/files.h"
#include "fanpose/geometry/camera.h"

namespace fanpose {

/// The named numbers that a file gives for one camera. Case and separators in a key do not matter.
class CameraFields {
 public:
  CameraFields(fs::path file, std::string name, size_t line = 0)
      : file_(std::move(file)), name_(std::move(name)), line_(line) {}

  /// NaN stands for a value that is no number. A `line` of 0 is unknown.
  void add(std::string_view key, std::vector<double> values, size_t line = 0);
  /// The numbers are separated by white space.
  void add_text(std::string_view key, std::string_view numbers);

  [[nodiscard]] bool has(std::string_view key) const;

  // Each throws InputError if the key is missing or has other values than it should.
  [[nodiscard]] const std::vector<double>& numbers(std::string_view key,
                                                   std::initializer_list<size_t> counts) const;
  [[nodiscard]] double number(std::string_view key) const { return numbers(key, {1})[0]; }
  [[nodiscard]] double number_or(std::string_view key, double otherwise) const {
    return has(key) ? number(key) : otherwise;
  }
  [[nodiscard]] Vector3d vector(std::string_view key) const { return Vector3d(numbers(key, {3}).data()); }
  /// From nine numbers, row by row.
  [[nodiscard]] Matrix3d matrix(std::string_view key) const;
  /// From a matrix or a rotation vector.
  [[nodiscard]] Matrix3d rotation(std::string_view key) const;
  /// From OpenCV's coefficients.
  [[nodiscard]] Lens lens(std::string_view key, bool fisheye) const;

  /// A camera with this name, and with a width and a height if `size_px` is not empty.
  [[nodiscard]] Camera new_camera(std::span<const double> size_px = {}) const;

  [[nodiscard]] InputError error(std::string_view message, size_t line = 0) const;

 private:
  struct Field {
    std::vector<double> values;
    size_t line = 0;
  };

  fs::path file_;
  std::string name_;
  size_t line_;
  std::map<std::string, Field> fields_;
};

Matrix3d intrinsics_of(const Vector2d& focal_px, const Vector2d& centre_px);

/// Throws InputError unless the values make a camera. Returns it with an exactly orthonormal rotation.
Camera validated(Camera camera, const fs::path& file);

}  // namespace fanpose
