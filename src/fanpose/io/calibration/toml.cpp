#include <cmath>
#include <sstream>

#include <Eigen/Geometry>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"

namespace fanpose {
namespace {

const toml::node* find_key(const toml::table& table, std::string_view key) {
  for (const auto& [name, node] : table) {
    if (to_lower(name.str()) == key) return &node;
  }
  return nullptr;
}

CameraFields toml_fields(const fs::path& file, const toml::table& table, std::string_view table_name) {
  std::string name;
  if (const toml::node* node = find_key(table, "name"))
    name = node->is_integer() ? std::to_string(node->value_or(int64_t{})) : node->value_or(name);
  CameraFields fields(file, name.empty() ? std::string(table_name) : name, table.source().begin.line);
  for (const auto& [key, node] : table) {
    std::vector<double> values;
    if (const toml::array* array = node.as_array()) {
      toml::array flat = *array;
      for (const toml::node& item : flat.flatten()) values.push_back(item.value<double>().value_or(NAN));
    }
    fields.add(key.str(), std::move(values), node.source().begin.line);
  }
  return fields;
}

void add_toml_camera(const fs::path& file, const toml::table& table, std::string_view table_name,
                     Calibration& calibration) {
  const CameraFields fields = toml_fields(file, table, table_name);
  const auto flag = [&](std::string_view key) {
    const toml::node* node = find_key(table, key);
    if (node != nullptr && !node->is_boolean())
      throw fields.error(fmt::format("'{}' is true or false, without quotes", key),
                         node->source().begin.line);
    return node != nullptr && node->value_or(false);
  };
  // Caliscope lists cameras that it has not placed yet, or is told to ignore.
  const toml::node* rotation = find_key(table, "rotation");
  if (flag("ignore") || (fields.has("rotation_count") && (rotation == nullptr || !rotation->is_array()))) {
    calibration.unused_cameras.push_back(fields.new_camera().name);
  } else if (fields.has("matrix") || fields.has("distortions")) {
    Camera camera = fields.has("size") ? fields.new_camera(fields.numbers("size", {2})) : fields.new_camera();
    camera.intrinsics = fields.matrix("matrix");
    camera.lens = fields.lens("distortions", flag("fisheye"));
    camera.rotation = fields.rotation("rotation");
    camera.translation = fields.vector("translation");
    calibration.cameras.push_back(validated(camera, file));
  }
}

}  // namespace

Calibration read_toml_rig(const fs::path& file) {
  toml::table document;
  try {
    document = toml::parse(fmt::to_string(fmt::join(split_lines(read_text(file, kMaxSmallFileBytes)), "\n")));
  } catch (const toml::parse_error& error) {
    throw InputError(file, error.source().begin.line,
                     fmt::format("is not valid TOML: {}", error.description()));
  }
  const toml::node* nested = find_key(document, "cameras");
  Calibration calibration{"TOML"};
  for (const auto& [name, node] : nested != nullptr && nested->is_table() ? *nested->as_table() : document) {
    if (node.is_table()) add_toml_camera(file, *node.as_table(), name.str(), calibration);
  }
  if (calibration.cameras.empty())
    throw InputError(file, "has no camera: a table with matrix, distortions, rotation and translation");
  return calibration;
}

std::string format_toml_rig(std::span<const Camera> cameras) {
  const auto list = [](const auto& numbers) {
    toml::array array;
    for (const double number : numbers) array.push_back(number);
    return array;
  };
  toml::table document;
  for (const Camera& camera : cameras) {
    const Eigen::AngleAxisd turn(camera.rotation);
    const std::span<const double> lens = camera.lens.coefficients;
    const bool is_rational = lens[5] != 0 || lens[6] != 0 || lens[7] != 0;
    toml::table table{{"name", camera.name},
                      {"matrix", toml::array{list(camera.intrinsics.row(0)), list(camera.intrinsics.row(1)),
                                             list(camera.intrinsics.row(2))}},
                      {"distortions", list(lens.first(camera.lens.fisheye ? 4
                                                      : is_rational       ? 8
                                                                          : 5))},
                      {"rotation", list(Vector3d(turn.angle() * turn.axis()))},
                      {"translation", list(camera.translation)},
                      {"fisheye", camera.lens.fisheye}};
    if (camera.width_px > 0) table.insert("size", toml::array{camera.width_px, camera.height_px});
    document.insert(fmt::format("cam_{:02}", document.size()), std::move(table));
  }
  return (std::ostringstream() << document << '\n').str();
}

}  // namespace fanpose
