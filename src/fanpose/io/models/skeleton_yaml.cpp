#include "fanpose/io/models/skeleton_yaml.h"

#include <cmath>

namespace fanpose {
namespace {

constexpr size_t kMaxJoints = 200;

bool is_plain_name(const std::string& name) {
  return !name.empty() &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

}  // namespace

Skeleton read_skeleton(const fs::path& file) {
  const YamlFile yaml(file);
  return parse_skeleton(yaml, yaml.root());
}

Skeleton parse_skeleton(const YamlFile& file, const YAML::Node& node) {
  using Names = std::vector<std::string>;
  Skeleton skeleton;
  const auto index_of = [&](const YAML::Node& place, const std::string& name) {
    if (const std::optional<int> index = skeleton.find(name)) return *index;
    throw file.error_at(place, fmt::format("'{}' is not a joint, or is listed after its child", name));
  };

  file.check_keys(node, Names{"spine", "joints"});
  const auto entries = file.get<std::vector<YAML::Node>>(node, "joints");
  if (entries.size() > kMaxJoints)
    throw file.error_at(node, fmt::format("a skeleton has at most {} joints", kMaxJoints));
  for (const YAML::Node& entry : entries) {
    file.check_keys(entry, Names{"name", "parent", "bone", "mocap", "mean_of", "towards"});
    Joint joint{.name = file.get<std::string>(entry, "name"),
                .mocap_names = file.get_or<Names>(entry, "mocap", {}),
                .mean_of = file.get_or<Names>(entry, "mean_of", {})};
    if (!is_plain_name(joint.name) || skeleton.find(joint.name)) {
      throw file.error_at(entry, "each joint needs a name of its own, of small letters, digits and '_'");
    }
    if (!skeleton.joints.empty()) {
      joint.parent = index_of(entry, file.get<std::string>(entry, "parent"));
      joint.bone_length = file.get<double>(entry, "bone");
      joint.towards = file.get_or<Names>(entry, "towards", {});
      if (!std::isfinite(joint.bone_length) || joint.bone_length <= 0)
        throw file.error_at(entry, "'bone' is a positive share of stature");
    }
    skeleton.joints.push_back(std::move(joint));
  }
  for (int index = 0; index < skeleton.size(); ++index) {
    for (const std::string& name : skeleton.joints[index].mean_of) {
      const Joint& source = skeleton.joints[index_of(entries[index], name)];
      if (!source.mean_of.empty() || !source.towards.empty()) {
        throw file.error_at(entries[index], "'mean_of' takes joints that motion files have by name");
      }
    }
  }
  const auto [base, top] = file.get<std::array<std::string, 2>>(node, "spine");
  skeleton.spine_base = index_of(node["spine"], base);
  skeleton.spine_top = index_of(node["spine"], top);
  if (base == top) throw file.error_at(node["spine"], "the spine needs two different joints");
  return skeleton;
}

YAML::Node skeleton_to_yaml(const Skeleton& skeleton) {
  YAML::Node node;
  node["spine"] =
      std::array{skeleton.joints[skeleton.spine_base].name, skeleton.joints[skeleton.spine_top].name};
  node["spine"].SetStyle(YAML::EmitterStyle::Flow);
  for (const Joint& joint : skeleton.joints) {
    YAML::Node entry;
    entry["name"] = joint.name;
    if (joint.parent >= 0) {
      entry["parent"] = skeleton.joints[joint.parent].name;
      entry["bone"] = fmt::to_string(joint.bone_length);
    }
    entry.SetStyle(YAML::EmitterStyle::Flow);
    node["joints"].push_back(entry);
  }
  return node;
}

}  // namespace fanpose
