#include "fanpose/io/results/batch_yaml.h"

#include "fanpose/io/text/yaml_file.h"

namespace fanpose {

std::string format_batch(std::span<const BatchMember> members, const TextMap& settings) {
  YAML::Node root;
  for (const auto& [recording, results] : members) {
    YAML::Node node;
    node["recording"] = recording.string();
    node["results"] = results.generic_string();
    root["members"].push_back(node);
  }
  root["settings"] = settings;
  return YAML::Dump(root) + '\n';
}

std::vector<BatchMember> read_batch_members(const fs::path& file) {
  const YamlFile yaml(file);
  std::vector<BatchMember> members;
  for (const YAML::Node& node : yaml.get<std::vector<YAML::Node>>(yaml.root(), "members"))
    members.push_back({yaml.get<std::string>(node, "recording"), yaml.get<std::string>(node, "results")});
  return members;
}

}  // namespace fanpose
