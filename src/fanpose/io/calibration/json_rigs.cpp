#include <algorithm>

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/json_file.h"

namespace fanpose {
namespace {

CameraFields json_fields(const fs::path& file, const nlohmann::json& object, std::string name) {
  CameraFields fields(file, std::move(name));
  if (!object.is_object()) throw fields.error("expected an object with its values");
  for (const auto& item : object.items()) fields.add(item.key(), numbers_of(item.value()));
  return fields;
}

Camera panoptic_camera(const fs::path& file, const nlohmann::json& object) {
  const nlohmann::json& name = member(object, "name");
  const CameraFields unnamed = json_fields(file, object, "without a name");
  const CameraFields fields = json_fields(
      file, object,
      name.is_string() ? name.get<std::string>()
                       : fmt::format("{:02}_{:02}", unnamed.number("panel"), unnamed.number("node")));
  Camera camera =
      fields.has("resolution") ? fields.new_camera(fields.numbers("resolution", {2})) : fields.new_camera();
  camera.intrinsics = fields.matrix("K");
  camera.lens = fields.lens("distCoef", false);
  camera.rotation = fields.matrix("R");
  camera.translation = fields.vector("t");
  return validated(camera, file);
}

Camera voxelpose_camera(const fs::path& file, const CameraFields& fields) {
  Camera camera = fields.new_camera();
  camera.intrinsics =
      intrinsics_of({fields.number("fx"), fields.number("fy")}, {fields.number("cx"), fields.number("cy")});
  const Vector3d k = fields.vector("k");
  const std::vector<double>& p = fields.numbers("p", {2});
  camera.lens.coefficients = {k[0], k[1], p[0], p[1], k[2]};
  camera.rotation = fields.matrix("R");
  camera = validated(camera, file);
  camera.place_at(fields.vector("T"));  // the centre, despite its name
  return camera;
}

}  // namespace

Calibration read_json_rig(const fs::path& file) {
  const nlohmann::json document = read_json(file, kMaxSmallFileBytes);
  const nlohmann::json& listed = member(document, "cameras");
  Calibration calibration =
      listed.is_array() ? Calibration{"CMU Panoptic", {}, 10} : Calibration{"VoxelPose", {}, 1};
  for (const auto& item : (listed.is_array() ? listed : document).items()) {
    if (listed.is_array()) {
      calibration.cameras.push_back(panoptic_camera(file, item.value()));
    } else if (!member(item.value(), "fx").is_null()) {
      calibration.cameras.push_back(voxelpose_camera(file, json_fields(file, item.value(), item.key())));
    }
  }
  if (calibration.cameras.empty())
    throw InputError(file, "has no camera in the form of CMU Panoptic or VoxelPose");
  return calibration;
}

}  // namespace fanpose
