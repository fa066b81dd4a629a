#include <algorithm>
#include <array>
#include <cmath>

#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/xml_file.h"

namespace fanpose {
namespace {

bool is_qualisys_video(const pugi::xml_node& camera) {
  const std::string model = to_lower(camera.attribute("model").value());
  return contains(model, "video") || contains(model, "hybrid");
}

Camera qualisys_camera(const fs::path& file, const pugi::xml_node& node) {
  CameraFields fields(file, node.attribute("serial").value());
  for (const char* child : {"transform", "intrinsic", "fov_video"}) {
    for (const pugi::xml_attribute& attribute : node.child(child).attributes())
      fields.add_text(attribute.name(), attribute.value());
  }
  const auto pair_of = [&](const char* first, const char* second) {
    return Vector2d(fields.number(first), fields.number(second));
  };

  // Lengths on the sensor are in 64ths of a pixel, and the field of view may be in binned pixels.
  const double full_width = node.child("fov_video_max").attribute("right").as_double(-1) + 1;
  const double binning =
      full_width >= 1 ? std::max(1.0, std::round(fields.number_or("sensorMaxU", 0) / 64 / full_width)) : 1;
  const Vector2d corner = pair_of("left", "top");
  const Vector2d size = pair_of("right", "bottom") - corner + Vector2d::Ones();
  Camera camera = fields.new_camera({size.data(), 2});
  camera.intrinsics = intrinsics_of(pair_of("focalLengthU", "focalLengthV") / 64 / binning,
                                    pair_of("centerPointU", "centerPointV") / 64 / binning - corner);
  camera.lens.coefficients = {fields.number("radialDistortion1"), fields.number("radialDistortion2"),
                              fields.number("tangentalDistortion1"), fields.number("tangentalDistortion2"),
                              fields.number_or("radialDistortion3", 0)};

  // Its cameras have y up and look along -z.
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column)
      camera.rotation(row, column) =
          (row == 0 ? 1 : -1) * fields.number(fmt::format("r{}{}", row + 1, column + 1));
  }
  camera = validated(camera, file);
  camera.place_at({fields.number("x"), fields.number("y"), fields.number("z")});

  // A mode such as "720p" scales down a field of view that is given for 1080p.
  const int lines = node.attribute("video_resolution").as_int();
  return lines > 0 && lines < 1080 && size.minCoeff() > lines + 16
             ? camera.resized(Vector2d::Constant(lines / 1080.0))
             : camera;
}

}  // namespace

Calibration read_qualisys_rig(const fs::path& file) {
  const pugi::xml_document document = read_xml(file);
  const auto nodes = document.child("calibration").child("cameras").children("camera");
  const bool names_its_models = std::any_of(nodes.begin(), nodes.end(), is_qualisys_video);
  Calibration calibration{"Qualisys", {}, 1};
  for (const pugi::xml_node& node : nodes) {
    if (names_its_models && !is_qualisys_video(node)) continue;
    if (node.attribute("active").as_bool(true)) {
      calibration.cameras.push_back(qualisys_camera(file, node));
    } else {
      calibration.unused_cameras.emplace_back(node.attribute("serial").value());
    }
  }
  if (calibration.cameras.empty()) throw InputError(file, "has no active camera under calibration/cameras");
  return calibration;
}

}  // namespace fanpose
