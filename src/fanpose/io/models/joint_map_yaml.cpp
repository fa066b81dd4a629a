#include "fanpose/io/models/joint_map_yaml.h"

#include <cmath>

#include "fanpose/base/text.h"
#include "fanpose/io/text/yaml_file.h"

namespace fanpose {

JointMap read_joint_map(const fs::path& file) {
  const YamlFile yaml(file);
  JointMap map;
  for (const auto& entry : yaml.root()) {
    const std::string joint = entry.first.Scalar();
    auto& weights = map[to_lower(joint)];
    weights = entry.second.IsScalar() ? JointMap::mapped_type{{entry.second.Scalar(), 1}}
                                      : yaml.get<JointMap::mapped_type>(yaml.root(), joint);
    double sum = 0;
    for (const auto& [point, weight] : weights) sum += weight;
    if (!(std::abs(sum - 1) < 1e-6)) throw yaml.error_at(entry.first, "a joint's weights must add up to 1");
  }
  return map;
}

}  // namespace fanpose
