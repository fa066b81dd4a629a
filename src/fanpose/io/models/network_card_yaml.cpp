#include "fanpose/io/models/network_card_yaml.h"

#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "fanpose/base/text.h"
#include "fanpose/body/keypoint_layouts.h"
#include "fanpose/io/models/network_files.h"
#include "fanpose/io/text/yaml_file.h"

namespace fanpose {
namespace {

/// The place of the value among the choices, the first of which is the default.
template <typename Enum>
Enum choice_of(const YamlFile& yaml, const YAML::Node& map, const std::string& key,
               const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, to_lower(yaml.get_or(map, key, choices[0])));
  if (found == choices.end())
    throw yaml.error_at(map[key], fmt::format("'{}' must be one of {}", key, fmt::join(choices, ", ")));
  return static_cast<Enum>(found - choices.begin());
}

NetworkInput read_input(const YamlFile& yaml, const YAML::Node& node) {
  using Triple = std::array<double, 3>;
  yaml.check_keys(node, std::vector<std::string>{"size", "mean", "std", "order"});
  const auto [width, height] = yaml.get_or<std::array<int, 2>>(node, "size", {0, 0});
  NetworkInput input{width, height, Vector3d(yaml.get<Triple>(node, "mean").data()),
                     Vector3d(yaml.get<Triple>(node, "std").data()),
                     choice_of<bool>(yaml, node, "order", {"rgb", "bgr"})};
  if (std::min(width, height) < 0 || std::max(width, height) > 4096)
    throw yaml.error_at(node["size"], "'size' is a width and a height of up to 4096 pixels");
  if (!input.mean.allFinite() || !(input.deviation.minCoeff() > 0))
    throw yaml.error_at(node, "'mean' must be finite and 'std' positive");
  // Models publish these for values up to 1 as often as for values up to 255.
  if (input.deviation.maxCoeff() < 1) {
    input.mean *= 255;
    input.deviation *= 255;
  }
  return input;
}

std::vector<std::string> read_points(const YamlFile& yaml, NetworkCard::Outputs outputs) {
  constexpr size_t kBlazePoseChannels = 39;
  const YAML::Node& root = yaml.root();
  const bool is_blazepose = outputs == NetworkCard::Outputs::kBlazePose;
  if (!is_blazepose && yaml.require(root, "points").IsSequence())
    return yaml.get<std::vector<std::string>>(root, "points");
  const std::string name = is_blazepose ? "BLAZEPOSE_33" : yaml.get<std::string>(root, "points");
  try {
    std::vector<std::string> points = layout_named(name).points;
    if (is_blazepose) points.resize(kBlazePoseChannels);
    return points;
  } catch (const InputError& expected) {
    throw yaml.error_at(root["points"],
                        fmt::format("'points' must be a list of names, or {}", expected.what()));
  }
}

JointRegressor read_recipe(const YamlFile& yaml, const YAML::Node& parts, const std::string& joint,
                           size_t channels) {
  auto regressor = yaml.get<JointRegressor>(parts, joint);
  double sum = 0;
  for (const auto& [channel, weight] : regressor) {
    if (channel < 0 || channel >= static_cast<int>(channels))
      throw yaml.error_at(parts[joint], fmt::format("the network has {} channels, from 0", channels));
    sum += weight;
  }
  if (!(std::abs(sum - 1) < 1e-6)) throw yaml.error_at(parts[joint], "a joint's weights must add up to 1");
  return regressor;
}

}  // namespace

NetworkCard read_network_card(const fs::path& file, const Skeleton& skeleton,
                              const fs::path& usual_person_detector) {
  const YamlFile yaml(file);
  const YAML::Node& root = yaml.root();
  yaml.check_keys(root, std::vector<std::string>{"person_detector", "part_network", "input", "outputs",
                                                 "output_names", "logits", "alignment", "points", "parts"});
  NetworkCard card{
      .person_detector =
          find_network(yaml.resolve(yaml.get_or(root, "person_detector", usual_person_detector.string()))),
      .part_network = find_network(yaml.resolve(yaml.get<std::string>(root, "part_network"))),
      .outputs = choice_of<NetworkCard::Outputs>(yaml, root, "outputs", {"blazepose", "heatmaps", "simcc"}),
      .output_names = yaml.get_or<std::vector<std::string>>(root, "output_names", {}),
      .logits = yaml.get_or(root, "logits", false),
      .alignment =
          choice_of<NetworkCard::Alignment>(yaml, root, "alignment", {"origin", "corners", "centres"})};
  if (card.outputs != NetworkCard::Outputs::kBlazePose)
    card.input = read_input(yaml, yaml.require(root, "input"));

  const std::vector<std::string> points = read_points(yaml, card.outputs);
  card.point_count = points.size();
  card.parts = build_joint_regressors(skeleton, points);
  if (const YAML::Node parts = root["parts"]) {
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const std::string& name = skeleton.joints[joint].name;
      if (!parts.IsMap() || parts[name]) card.parts[joint] = {read_recipe(yaml, parts, name, points.size())};
    }
  }
  return card;
}

}  // namespace fanpose
