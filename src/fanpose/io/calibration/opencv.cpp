#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/xml_file.h"
#include "fanpose/io/text/yaml_file.h"

namespace fanpose {
namespace {

using NamedNumbers = std::map<std::string, std::vector<double>>;

/// A word that says "fisheye" or "yes" counts as 1, and any other as NaN.
double storage_number(std::string_view word) {
  static const std::set<std::string> fisheye_words = {"true", "fisheye", "equidistant"};
  return fisheye_words.contains(to_lower(word)) ? 1 : parse_number(word).value_or(NAN);
}

NamedNumbers read_storage(const fs::path& file) {
  NamedNumbers entries;
  if (extension_of(file) == ".xml") {
    const pugi::xml_document document = read_xml(file);
    for (const pugi::xml_node& node : document.document_element().children()) {
      const pugi::xml_node data = node.child("data");
      std::ranges::transform(split_words((data ? data : node).child_value()),
                             std::back_inserter(entries[node.name()]), storage_number);
    }
    return entries;
  }
  const YamlFile yaml(file);
  for (const auto& entry : yaml.root()) {
    std::vector<double>& numbers = entries[entry.first.Scalar()];
    const auto add = [&](const YAML::Node& node) {
      if (numbers.size() < 100) numbers.push_back(storage_number(node.Scalar()));
    };
    const YAML::Node& value = entry.second;
    const YAML::Node data = value.IsMap() && value["data"] ? value["data"] : value;
    if (data.IsScalar()) add(data);
    for (size_t row = 0; data.IsSequence() && row < std::min<size_t>(data.size(), 100); ++row) {
      if (!data[row].IsSequence()) add(data[row]);
      for (size_t column = 0; data[row].IsSequence() && column < std::min<size_t>(data[row].size(), 100);
           ++column)
        add(data[row][column]);
    }
  }
  return entries;
}

/// What a key means and for which camera, which is empty if it does not say: "K_01" is {"K", "01"}.
std::optional<std::pair<std::string, std::string>> parse_storage_key(const std::string& key) {
  static const std::map<std::string, std::string> roles = [] {
    std::map<std::string, std::string> table;
    for (const auto& [role, spellings] :
         {std::pair{"K", "k m mtx cameramatrix intrinsic intrinsics intrinsicmatrix"},
          {"dist", "d dist distcoeffs distcoeff distortion distortioncoeffs distortioncoefficients"},
          {"R", "r rvec rotation rotationvector"},
          {"Rot", "rot rotationmatrix"},
          {"T", "t tvec translation translationvector"},
          {"W", "w width imagewidth"},
          {"H", "h height imageheight"},
          {"size", "size imagesize"},
          {"fisheye", "fisheye fisheyemodel distortionmodel"}}) {
      for (const std::string_view spelling : split_words(spellings)) table.emplace(spelling, role);
    }
    return table;
  }();
  for (size_t end = std::min<size_t>(key.size(), 32); end > 0; --end) {
    if (end < key.size() && key[end] != '_' && !is_digit(key[end])) continue;
    const auto role = roles.find(plain_name(key.substr(0, end)));
    if (role != roles.end()) return std::pair(role->second, key.substr(key[end] == '_' ? end + 1 : end));
  }
  return std::nullopt;
}

/// "intr_cam1.xml", "cam1_extrinsics.yml" and "cam1/config.xml" all belong to cam1.
std::string camera_of_file(const fs::path& file) {
  static const std::set<std::string> fillers = {"calib", "calibration", "config",     "extr",
                                                "extri", "extrinsic",   "extrinsics", "intr",
                                                "intri", "intrinsic",   "intrinsics", "params"};
  const std::string stem = file.stem().string();
  std::vector<std::string_view> words = split_words(stem, "_- ");
  std::erase_if(words, [](std::string_view word) { return fillers.contains(to_lower(word)); });
  return words.empty() ? fs::absolute(file).parent_path().filename().string()
                       : fmt::to_string(fmt::join(words, "_"));
}

struct StoredCamera {
  fs::path file;
  NamedNumbers values;
};

/// The values by camera. Those that name no camera go to the file's own, or to "" in a file of several.
void add_storage(const fs::path& file, std::map<std::string, StoredCamera>& cameras) {
  std::map<std::string, NamedNumbers> own;
  for (auto& [key, numbers] : read_storage(file)) {
    if (const auto meaning = parse_storage_key(key))
      own[meaning->second][meaning->first] = std::move(numbers);
  }
  // R1 and R2 without T1 and T2 are a stereo pair's rectification, and not poses.
  const bool has_several = std::ranges::any_of(own, [](const auto& entry) {
    return !entry.first.empty() && (entry.second.contains("K") || entry.second.contains("R"));
  });
  for (auto& [name, values] : own) {
    if (!name.empty() && !values.contains("T")) values.erase("R");
    StoredCamera& camera = cameras[name.empty() && !has_several ? camera_of_file(file) : name];
    for (const auto& [role, numbers] : values) {
      const auto [place, is_new] = camera.values.emplace(role, numbers);
      if (!is_new && (role == "K" || role == "T") && place->second != numbers) {
        throw InputError(file,
                         fmt::format("and {} give different values for one camera; choose with --calibration",
                                     camera.file.string()));
      }
    }
    camera.file = file;
  }
}

Camera opencv_camera(const std::string& name, const StoredCamera& stored) {
  CameraFields fields(stored.file, name);
  for (const auto& [role, numbers] : stored.values) fields.add(role, numbers);
  if (!fields.has("T"))
    throw fields.error("it has a lens but no pose (R and T); put the extrinsics beside this file");
  const auto is = [&](const char* role, auto holds) {
    return stored.values.contains(role) && stored.values.at(role).size() == 1 &&
           holds(stored.values.at(role)[0]);
  };
  // EasyMocap writes -1 for a size that it does not know.
  const auto positive = [](double value) { return value > 0; };
  Camera camera = fields.has("size") ? fields.new_camera(fields.numbers("size", {2}))
                  : is("W", positive) && is("H", positive)
                      ? fields.new_camera(std::array{fields.number("W"), fields.number("H")})
                      : fields.new_camera();
  camera.intrinsics = fields.matrix("K");
  camera.lens = fields.lens("dist", is("fisheye", positive));
  camera.rotation = fields.rotation(fields.has("Rot") && !fields.has("R") ? "Rot" : "R");
  camera.translation = fields.vector("T");
  return validated(camera, stored.file);
}

}  // namespace

Calibration read_opencv_rig(std::span<const fs::path> files) {
  std::map<std::string, StoredCamera> cameras;
  for (const fs::path& file : files) add_storage(file, cameras);

  // What names no camera with a lens holds for all, and a pose among it is the second camera's from the
  // first.
  NamedNumbers shared;
  std::erase_if(cameras, [&](const auto& entry) {
    if (!entry.second.values.contains("K"))
      shared.insert(entry.second.values.begin(), entry.second.values.end());
    return !entry.second.values.contains("K");
  });
  if (cameras.empty())
    throw InputError(files.front(),
                     "has no camera matrix, such as K or camera_matrix; put the intrinsics beside it");
  if (cameras.size() == 2 && shared.contains("T")) {
    cameras.begin()->second.values.insert({{"R", {0, 0, 0}}, {"T", {0, 0, 0}}});
  } else {
    shared.erase("T");
  }
  Calibration calibration{"OpenCV"};
  for (auto& [name, stored] : cameras) {
    stored.values.insert(shared.begin(), shared.end());
    calibration.cameras.push_back(opencv_camera(name, stored));
  }
  return calibration;
}

}  // namespace fanpose
