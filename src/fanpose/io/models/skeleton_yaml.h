#pragma once

#include "fanpose/body/skeleton.h"
#include "fanpose/io/text/yaml_file.h"

namespace fanpose {

Skeleton read_skeleton(const fs::path& file);

/// For a skeleton within a larger file.
Skeleton parse_skeleton(const YamlFile& file, const YAML::Node& node);

/// Without the names that motion files use.
YAML::Node skeleton_to_yaml(const Skeleton& skeleton);

}  // namespace fanpose
