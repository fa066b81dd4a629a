#include <algorithm>

#include <Eigen/Dense>

#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/xml_file.h"

namespace fanpose {
namespace {

bool is_vicon_video(const pugi::xml_node& camera) {
  return to_lower(camera.attribute("system").value()) == "dv" ||
         contains(to_lower(camera.attribute("type").value()), "video");
}

/// Vicon's polynomial in the pixel radius undistorts. This fits OpenCV's, which distorts, to it over the
/// sensor.
Lens lens_from_vicon(const Vector3d& k, double focal_px, double max_radius_px) {
  constexpr int kRadii = 32;
  Eigen::Matrix<double, kRadii, 3> powers;
  Eigen::Matrix<double, kRadii, 1> shifts;
  for (int row = 0; row < kRadii; ++row) {
    const double radius = max_radius_px * (row + 1) / kRadii;
    const double r2 = radius * radius;
    const double ideal = radius * (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[2]))) / focal_px;
    powers.row(row) << std::pow(ideal, 3), std::pow(ideal, 5), std::pow(ideal, 7);
    shifts[row] = radius / focal_px - ideal;
  }
  const Vector3d fitted = (powers.transpose() * powers).inverse() * (powers.transpose() * shifts);
  return {{fitted[0], fitted[1], 0, 0, fitted[2]}};
}

Camera vicon_camera(const fs::path& file, const pugi::xml_node& node, const pugi::xml_node& key_frame) {
  CameraFields fields(file, node.attribute("deviceid").value());
  for (const pugi::xml_node& source : {node, key_frame}) {
    for (const pugi::xml_attribute& attribute : source.attributes()) {
      // The newer lens model starts with its name.
      const std::string_view text = trim(attribute.value());
      const bool has_tag = attribute.name() == std::string_view("vicon_radial2");
      fields.add_text(attribute.name(), text.substr(has_tag ? std::min(text.find(' '), text.size()) : 0));
    }
  }
  Camera camera = fields.new_camera(fields.numbers("SENSOR_SIZE", {2}));
  const double focal_px = fields.number("FOCAL_LENGTH");
  camera.intrinsics = intrinsics_of({focal_px, focal_px / fields.number_or("PIXEL_ASPECT_RATIO", 1)},
                                    Vector2d(fields.numbers("PRINCIPAL_POINT", {2}).data()));
  camera.rotation =
      Eigen::Quaterniond(fields.numbers("ORIENTATION", {4}).data()).toRotationMatrix();  // x y z w
  camera = validated(camera, file);
  camera.place_at(fields.vector("POSITION"));

  Vector3d radial = Vector3d::Zero();
  if (fields.has("VICON_RADIAL2")) {
    const std::vector<double>& values = fields.numbers("VICON_RADIAL2", {4, 5});
    std::copy(values.begin() + 2, values.end(), radial.begin());
  } else if (fields.has("VICON_RADIAL")) {
    std::ranges::copy(fields.numbers("VICON_RADIAL", {2}), radial.begin());
  }
  if (!radial.isZero(0))
    camera.lens = lens_from_vicon(radial, focal_px, std::hypot(camera.width_px, camera.height_px) / 2);
  return camera;
}

}  // namespace

Calibration read_vicon_rig(const fs::path& file) {
  const pugi::xml_document document = read_xml(file);
  const auto nodes = document.child("cameras").children("camera");
  const bool names_its_types = std::any_of(nodes.begin(), nodes.end(), is_vicon_video);
  Calibration calibration{.format = "Vicon", .millimetres_per_unit = 1, .crops_about_centre = true};
  for (const pugi::xml_node& node : nodes) {
    if (names_its_types && !is_vicon_video(node)) continue;
    if (const pugi::xml_node key_frame = node.child("keyframes").child("keyframe")) {
      calibration.cameras.push_back(vicon_camera(file, node, key_frame));
    } else {
      calibration.unused_cameras.emplace_back(node.attribute("deviceid").value());
    }
  }
  if (calibration.cameras.empty()) throw InputError(file, "has no calibrated camera under Cameras");
  return calibration;
}

}  // namespace fanpose
