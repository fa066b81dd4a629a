#include "fanpose/io/text/yaml_file.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/text.h"

namespace fanpose {

YamlFile::YamlFile(fs::path file) : file_(std::move(file)) {
  const std::string text = read_text(file_, kMaxSmallFileBytes);
  std::vector<std::string_view> lines = split_lines(text);
  // OpenCV starts its files with a directive that is not quite YAML.
  for (std::string_view& line : lines) line = line.starts_with('%') ? "" : line;
  try {
    root_ = YAML::Load(fmt::format("{}", fmt::join(lines, "\n")));
  } catch (const YAML::Exception& error) {
    const auto line = static_cast<size_t>(error.mark.line);
    const bool has_tab = line < lines.size() && lines[line].starts_with('\t');
    throw InputError(file_, line + 1,
                     "is not valid YAML: " + (has_tab ? "indent with spaces, not tabs" : error.msg));
  }
  if (root_.IsNull()) root_ = YAML::Node(YAML::NodeType::Map);
  if (!root_.IsMap()) throw error_at(root_, "expected lines of the form 'key: value'");
}

InputError YamlFile::error_at(const YAML::Node& node, std::string_view message) const {
  return node.Mark().is_null() ? InputError(file_, message)
                               : InputError(file_, node.Mark().line + 1, message);
}

YAML::Node YamlFile::require(const YAML::Node& map, const std::string& key) const {
  if (!map.IsMap() || !map[key]) throw error_at(map, fmt::format("'{}' is missing", key));
  return map[key];
}

void YamlFile::check_keys(const YAML::Node& map, std::span<const std::string> known) const {
  if (!map.IsMap()) throw error_at(map, "expected entries of the form 'key: value'");
  for (const auto& entry : map) {
    const std::string key = entry.first.Scalar();
    if (std::ranges::count(known, key) == 0) {
      throw error_at(entry.first,
                     fmt::format("unknown key '{}'; did you mean '{}'?", key, nearest_name(key, known)));
    }
  }
}

fs::path YamlFile::resolve(const std::string& path) const {
  return fs::weakly_canonical(fs::absolute(file_).parent_path() / path);
}

}  // namespace fanpose
