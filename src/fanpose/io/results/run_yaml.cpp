#include "fanpose/io/results/run_yaml.h"

#include <array>

#include "fanpose/io/models/skeleton_yaml.h"
#include "fanpose/io/text/yaml_file.h"

namespace fanpose {
namespace {

constexpr int kRunFormat = 1;

/// On one line, each number in the fewest digits that read back exactly.
YAML::Node number_list(const auto& numbers) {
  YAML::Node list;
  for (const auto number : numbers) list.push_back(fmt::to_string(number));
  list.SetStyle(YAML::EmitterStyle::Flow);
  return list;
}

YAML::Node camera_to_yaml(const Camera& camera, const fs::path& footage, FrameNumber frame_offset) {
  YAML::Node node;
  node["name"] = camera.name;
  node["footage"] = footage.string();
  node["frame_offset"] = frame_offset;
  node["size"] = number_list(std::array{camera.width_px, camera.height_px});
  node["matrix"] = number_list(camera.intrinsics.reshaped<Eigen::RowMajor>());
  node["distortions"] = number_list(camera.lens.coefficients);
  node["fisheye"] = camera.lens.fisheye;
  node["rotation"] = number_list(camera.rotation.reshaped<Eigen::RowMajor>());
  node["translation_mm"] = number_list(camera.translation);
  return node;
}

Camera camera_from_yaml(const YamlFile& yaml, const YAML::Node& node) {
  const auto matrix = [&](const char* key) -> Matrix3d {
    return Matrix3d(yaml.get<std::array<double, 9>>(node, key).data()).transpose();
  };
  const auto [width, height] = yaml.get<std::array<int, 2>>(node, "size");
  return {yaml.get<std::string>(node, "name"),
          width,
          height,
          matrix("matrix"),
          {yaml.get<std::array<double, 8>>(node, "distortions"), yaml.get<bool>(node, "fisheye")},
          matrix("rotation"),
          Vector3d(yaml.get<std::array<double, 3>>(node, "translation_mm").data())};
}

}  // namespace

std::vector<fs::path> list_inputs(const RunRecord& run) {
  std::vector<fs::path> inputs = run.footage;
  inputs.append_range(run.left_out);
  inputs.push_back(run.calibration);
  for (const auto& [key, text] : run.settings) {
    if (key.starts_with("model.") && !text.empty()) inputs.emplace_back(text);
  }
  return inputs;
}

std::string format_run(const RunRecord& run) {
  YAML::Node node;
  node["format"] = kRunFormat;
  node["version"] = run.version;
  node["recording"] = run.recording.string();
  node["calibration"] = run.calibration.string();
  if (!run.take.empty()) node["take"] = run.take;
  node["source"] = run.from_keypoints ? "keypoints" : "images";
  node["fingerprint"] = run.fingerprint;
  node["millimetres_per_unit"] = run.millimetres_per_unit;
  node["frames"] = number_list(std::array{run.frames.first, run.frames.last, run.frames.step});
  if (run.fps) node["fps"] = fmt::to_string(*run.fps);
  if (run.estimated_fps) node["estimated_fps"] = fmt::format("{:.3g}", *run.estimated_fps);
  node["chunks"] = run.chunk_count;
  for (size_t view = 0; view < run.cameras.size(); ++view)
    node["cameras"].push_back(camera_to_yaml(run.cameras[view], run.footage[view], run.frame_offsets[view]));
  for (const fs::path& footage : run.left_out) node["left_out"].push_back(footage.string());
  node["skeleton"] = skeleton_to_yaml(run.skeleton);
  node["settings"] = run.settings;
  for (const auto& [name, seconds] : run.seconds) node["seconds"][name] = fmt::format("{:.6f}", seconds);
  return YAML::Dump(node) + '\n';
}

RunRecord read_run(const fs::path& file) {
  const YamlFile yaml(file);
  const YAML::Node& root = yaml.root();
  if (yaml.get<int>(root, "format") != kRunFormat)
    throw InputError(file, "was written by a newer fanpose; upgrade to read it");
  const auto [first, last, step] = yaml.get<std::array<FrameNumber, 3>>(root, "frames");
  RunRecord run{.version = yaml.get<std::string>(root, "version"),
                .recording = yaml.get<std::string>(root, "recording"),
                .calibration = yaml.get<std::string>(root, "calibration"),
                .frames = {first, last, step},
                .from_keypoints = yaml.get_or<std::string>(root, "source", "") == "keypoints",
                .take = yaml.get_or<std::string>(root, "take", ""),
                .fingerprint = yaml.get_or<std::string>(root, "fingerprint", ""),
                .millimetres_per_unit = yaml.get<double>(root, "millimetres_per_unit"),
                .chunk_count = yaml.get<size_t>(root, "chunks"),
                .skeleton = parse_skeleton(yaml, yaml.require(root, "skeleton")),
                .settings = yaml.get<TextMap>(root, "settings"),
                .seconds = yaml.get_or<std::map<std::string, double>>(root, "seconds", {})};
  if (root["estimated_fps"]) run.estimated_fps = yaml.get<double>(root, "estimated_fps");
  if (root["fps"]) run.fps = yaml.get<double>(root, "fps");
  for (const YAML::Node& node : yaml.get<std::vector<YAML::Node>>(root, "cameras")) {
    run.cameras.push_back(camera_from_yaml(yaml, node));
    run.footage.emplace_back(yaml.get<std::string>(node, "footage"));
    run.frame_offsets.push_back(yaml.get_or<FrameNumber>(node, "frame_offset", 0));
  }
  for (const std::string& footage : yaml.get_or<std::vector<std::string>>(root, "left_out", {}))
    run.left_out.emplace_back(footage);
  if (step < 1 || run.cameras.empty()) throw InputError(file, "is damaged; run fanpose detect again");
  return run;
}

}  // namespace fanpose
