#pragma once

#include <span>
#include <string>

#include <yaml-cpp/yaml.h>

#include "fanpose/base/error.h"
#include "fanpose/base/files.h"

namespace fanpose {

/// A YAML file whose faults become InputErrors with its name and line.
class YamlFile {
 public:
  explicit YamlFile(fs::path file);

  /// A map, which is empty for an empty file.
  [[nodiscard]] const YAML::Node& root() const { return root_; }

  [[nodiscard]] InputError error_at(const YAML::Node& node, std::string_view message) const;

  [[nodiscard]] YAML::Node require(const YAML::Node& map, const std::string& key) const;

  template <typename Value>
  [[nodiscard]] Value get(const YAML::Node& map, const std::string& key) const {
    const YAML::Node node = require(map, key);
    try {
      return node.as<Value>();
    } catch (const YAML::Exception&) {
      throw error_at(node, fmt::format("'{}' has the wrong kind or number of values", key));
    }
  }

  template <typename Value>
  [[nodiscard]] Value get_or(const YAML::Node& map, const std::string& key, const Value& otherwise) const {
    return map.IsMap() && !map[key] ? otherwise : get<Value>(map, key);
  }

  /// Throws on a key that is not known, naming the nearest that is.
  void check_keys(const YAML::Node& map, std::span<const std::string> known) const;

  /// A path that the file names, which is relative to its folder.
  [[nodiscard]] fs::path resolve(const std::string& path) const;

 private:
  fs::path file_;
  YAML::Node root_;
};

}  // namespace fanpose
