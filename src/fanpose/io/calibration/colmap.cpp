#include <array>
#include <map>
#include <set>

#include <Eigen/Geometry>

#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/word_reader.h"

namespace fanpose {
namespace {

struct ColmapModel {
  bool has_one_focal_length = false;
  size_t coefficients = 0;
  bool fisheye = false;
};

std::map<double, Camera> read_colmap_cameras(const fs::path& file) {
  static const std::map<std::string, ColmapModel> models = {{"simple_pinhole", {true, 0}},
                                                            {"pinhole", {false, 0}},
                                                            {"simple_radial", {true, 1}},
                                                            {"radial", {true, 2}},
                                                            {"opencv", {false, 4}},
                                                            {"full_opencv", {false, 8}},
                                                            {"opencv_fisheye", {false, 4, true}},
                                                            {"simple_radial_fisheye", {true, 1, true}},
                                                            {"radial_fisheye", {true, 2, true}}};
  std::map<double, Camera> cameras;
  for (WordReader words(file, kMaxSmallFileBytes); !words.done();) {
    const double id = words.number();
    const auto found = models.find(words.keyword());
    if (found == models.end())
      throw words.error("this lens model is not supported; use a PINHOLE, RADIAL or OPENCV one");
    const ColmapModel& model = found->second;
    Camera camera =
        CameraFields(file, fmt::to_string(id)).new_camera(std::array{words.number(), words.number()});
    const double focal_x = words.number();
    const double focal_y = model.has_one_focal_length ? focal_x : words.number();
    // Its first pixel's centre is (0.5, 0.5).
    camera.intrinsics =
        intrinsics_of({focal_x, focal_y}, Vector2d{words.number() - 0.5, words.number() - 0.5});
    for (size_t index = 0; index < model.coefficients; ++index)
      camera.lens.coefficients[index] = words.number();
    camera.lens.fisheye = model.fisheye;
    if (words.line_continues()) throw words.error("has more values than its lens model");
    cameras[id] = camera;
  }
  return cameras;
}

}  // namespace

Calibration read_colmap_rig(const fs::path& cameras_file, const fs::path& images_file) {
  const std::map<double, Camera> lenses = read_colmap_cameras(cameras_file);
  const std::string text = read_text(images_file, kMaxLargeFileBytes);
  std::vector<Camera> images;
  std::set<fs::path> folders;
  size_t line_number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++line_number;
    // Each image's line is followed by its 2D points, in threes, which may be none.
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty() || words[0].starts_with('#') || (words.size() % 3 == 0 && parse_number(words.back())))
      continue;
    std::array<double, 9> values{};
    for (size_t index = 0; index < values.size(); ++index) {
      const std::optional<double> value =
          words.size() > values.size() ? parse_number(words[index]) : std::nullopt;
      if (!value)
        throw InputError(images_file, line_number, "expected ID QW QX QY QZ TX TY TZ CAMERA_ID NAME");
      values[index] = *value;
    }
    if (!lenses.contains(values[8]))
      throw InputError(images_file, line_number,
                       fmt::format("{} has no camera {}", cameras_file.string(), values[8]));
    Camera camera = lenses.at(values[8]);
    camera.name = replace_all(trim(line.substr(words[9].data() - line.data())), "\\", "/");
    camera.rotation = Eigen::Quaterniond(values[1], values[2], values[3], values[4]).toRotationMatrix();
    camera.translation = Vector3d(&values[5]);
    folders.insert(fs::path(camera.name).parent_path());
    images.push_back(validated(camera, images_file));
  }
  if (images.empty()) throw InputError(images_file, "has no image");

  Calibration calibration{.format = "COLMAP", .has_arbitrary_scale = true};
  std::set<std::string> names;
  for (Camera& camera : images) {
    const fs::path image = camera.name;
    camera.name =
        folders.size() > 1 && image.has_parent_path() ? image.parent_path().filename() : image.stem();
    if (names.insert(camera.name).second) calibration.cameras.push_back(camera);
  }
  return calibration;
}

}  // namespace fanpose
