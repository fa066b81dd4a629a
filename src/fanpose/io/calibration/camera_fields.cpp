#include "fanpose/io/calibration/camera_fields.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Geometry>
#include <fmt/ranges.h>

#include "fanpose/base/names.h"
#include "fanpose/base/text.h"

namespace fanpose {

void CameraFields::add(std::string_view key, std::vector<double> values, size_t line) {
  fields_[plain_name(key)] = {std::move(values), line};
}

void CameraFields::add_text(std::string_view key, std::string_view numbers) {
  std::vector<double> values;
  for (const std::string_view word : split_words(numbers)) values.push_back(parse_number(word).value_or(NAN));
  add(key, std::move(values));
}

bool CameraFields::has(std::string_view key) const { return fields_.contains(plain_name(key)); }

const std::vector<double>& CameraFields::numbers(std::string_view key,
                                                 std::initializer_list<size_t> counts) const {
  if (!has(key)) throw error(fmt::format("it has no '{}'", key));
  const auto& [values, line] = fields_.at(plain_name(key));
  if (std::ranges::count(counts, values.size()) == 0 ||
      !std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e30; })) {
    throw error(fmt::format("'{}' must be {} finite numbers", key, fmt::join(counts, " or ")), line);
  }
  return values;
}

Matrix3d CameraFields::matrix(std::string_view key) const {
  return Matrix3d(numbers(key, {9}).data()).transpose();
}

Matrix3d CameraFields::rotation(std::string_view key) const {
  if (numbers(key, {3, 9}).size() == 9) return matrix(key);
  return Eigen::AngleAxisd(vector(key).norm(), vector(key).normalized()).toRotationMatrix();
}

Lens CameraFields::lens(std::string_view key, bool fisheye) const {
  const std::vector<double>& values = numbers(key, {4, 5, 8, 12, 14});
  const auto unused = values.begin() + std::min<ptrdiff_t>(std::ssize(values), fisheye ? 4 : 8);
  if (std::any_of(unused, values.end(), [](double value) { return value != 0; })) {
    throw error(fisheye ? "a fisheye lens has 4 coefficients"
                        : "its lens has thin-prism or tilt terms; calibrate without them");
  }
  Lens result{.fisheye = fisheye};
  std::copy(values.begin(), unused, result.coefficients.begin());
  return result;
}

Camera CameraFields::new_camera(std::span<const double> size_px) const {
  if (size_px.empty()) return {name_};
  if (!std::ranges::all_of(size_px, [](double side) { return side >= 1 && side <= 1e6; }))
    throw error("its size must be a width and a height in pixels");
  return {name_, static_cast<int>(std::lround(size_px[0])), static_cast<int>(std::lround(size_px[1]))};
}

InputError CameraFields::error(std::string_view message, size_t line) const {
  const std::string text = fmt::format("camera {}: {}", name_, message);
  return line > 0 || line_ > 0 ? InputError(file_, line > 0 ? line : line_, text) : InputError(file_, text);
}

Matrix3d intrinsics_of(const Vector2d& focal_px, const Vector2d& centre_px) {
  return (Eigen::Translation2d(centre_px) * Eigen::Scaling(focal_px)).matrix();
}

Camera validated(Camera camera, const fs::path& file) {
  const auto require = [&](bool condition, std::string_view fault) {
    if (!condition) throw InputError(file, fmt::format("camera {}: {}", camera.name, fault));
  };
  const Matrix3d& k = camera.intrinsics;
  require(k.allFinite() && k(0, 0) > 0 && k(1, 1) > 0, "the focal lengths must be positive");
  require(k(1, 0) == 0 && k.row(2) == Eigen::RowVector3d(0, 0, 1),
          "the matrix must be [[fx, s, cx], [0, fy, cy], [0, 0, 1]]; is it transposed?");
  require(
      (camera.rotation * camera.rotation.transpose()).isIdentity(0.01) && camera.rotation.determinant() > 0,
      "the rotation is not a rotation matrix");
  if (!(camera.rotation * camera.rotation.transpose()).isIdentity(1e-14))
    camera.rotation = Eigen::Affine3d(camera.rotation).rotation();
  return camera;
}

}  // namespace fanpose
