#include "fanpose/io/models/model_folder.h"

#include <fmt/ranges.h>

#include "fanpose/io/text/yaml_file.h"

namespace fanpose {
namespace {

constexpr int kModelFormat = 1;

}  // namespace

std::string ModelFolder::read_detector() const {
  if (!fs::exists(card()))
    throw InputError(path, "holds no model (no model.yaml); name the folder that fanpose train wrote");
  const YamlFile yaml(card());
  if (yaml.get<int>(yaml.root(), "format") != kModelFormat) throw InputError(card(), "needs a newer fanpose");
  return yaml.get<std::string>(yaml.root(), "detector");
}

std::string format_model_card(const ModelCard& card) {
  YAML::Node node;
  node["format"] = kModelFormat;
  node["version"] = FANPOSE_VERSION;
  node["detector"] = card.detector;
  node["training"] = card.training;
  node["recordings"] = card.recordings;
  node["recordings"].SetStyle(YAML::EmitterStyle::Flow);
  return YAML::Dump(node) + '\n';
}

JointOffsets read_offsets(const fs::path& file, const Skeleton& skeleton) {
  const YamlFile yaml(file);
  JointOffsets offsets;
  for (const Joint& joint : skeleton.joints) {
    if (!yaml.root()[joint.name])
      throw InputError(
          file,
          fmt::format("has no joint '{}', so it is damaged or was trained for another skeleton", joint.name));
    const JointOffsets::Weights& weights = offsets.joints.emplace_back(
        yaml.get<std::array<double, JointOffsets::kDirections>>(yaml.root(), joint.name).data());
    if (!(weights.norm() < 10)) throw yaml.error_at(yaml.root()[joint.name], "an offset is far too large");
  }
  return offsets;
}

std::string format_offsets(const JointOffsets& offsets, const Skeleton& skeleton) {
  std::string text =
      "# The trunk's forward, left and up; the same, swung along the joint's bone; that bone; the next "
      "bone.\n";
  for (int joint = 0; joint < skeleton.size(); ++joint)
    text += fmt::format("\"{}\": [{:.5f}]\n", skeleton.joints[joint].name,
                        fmt::join(offsets.joints[joint], ", "));
  return text;
}

}  // namespace fanpose
