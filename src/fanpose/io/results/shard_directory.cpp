#include "fanpose/io/results/shard_directory.h"

#include <fmt/format.h>

#include "fanpose/base/text.h"
#include "fanpose/io/text/yaml_file.h"
#include "fanpose/scene/rig.h"

namespace fanpose {
namespace {

constexpr std::string_view kShardsDirectory = ".shards";

}  // namespace

Shard Shard::parse(std::string_view text) {
  constexpr int64_t kMaxShards = 100'000;
  const size_t slash = std::min(text.find('/'), text.size());
  const int64_t number = whole_number(parse_number(text.substr(0, slash))).value_or(-1);
  const int64_t count = whole_number(parse_number(text.substr(std::min(slash + 1, text.size())))).value_or(0);
  if (count < 1 || count > kMaxShards || number < 0 || number > count)
    throw InputError(fmt::format("a shard is I/N, such as 2/8, with I up to N and N up to {}; not '{}'",
                                 kMaxShards, text));
  return {static_cast<size_t>(number == 0 ? count : number), static_cast<size_t>(count)};
}

ShardDirectory::ShardDirectory(const fs::path& output, const Shard& shard)
    : ResultDirectory(output / kShardsDirectory / fmt::format("{}-of-{}", shard.number, shard.count)) {}

std::vector<ShardDirectory> ShardDirectory::find_finished(const fs::path& output) {
  std::vector<ShardDirectory> found;
  if (!fs::is_directory(output / kShardsDirectory)) return found;
  for (const fs::directory_entry& entry : list_folder(output / kShardsDirectory)) {
    if (const ShardDirectory directory(entry.path()); fs::exists(directory.record_file()))
      found.push_back(directory);
  }
  return found;
}

void ShardDirectory::mark_finished(const ShardRecord& record) const {
  YAML::Node node;
  node["shard"] = fmt::format("{}/{}", record.shard.number, record.shard.count);
  node["batch"] = record.batch;
  node["fingerprint"] = record.fingerprint;
  node["save_mrf"] = record.saves_graphs;
  if (record.has_known_unit) node["has_known_unit"] = *record.has_known_unit;
  replace_file(record_file(), YAML::Dump(node) + '\n');
}

ShardRecord ShardDirectory::read_record() const {
  const YamlFile yaml(record_file());
  const YAML::Node& root = yaml.root();
  ShardRecord record{Shard::parse(yaml.get<std::string>(root, "shard")),
                     yaml.get<std::vector<std::string>>(root, "batch"),
                     yaml.get<std::string>(root, "fingerprint"), yaml.get<bool>(root, "save_mrf")};
  if (root["has_known_unit"]) record.has_known_unit = yaml.get<bool>(root, "has_known_unit");
  for (const std::string& text : record.batch) {
    const fs::path path = text;
    if (path.is_absolute() || std::ranges::count(path, "..") > 0)
      throw yaml.error_at(root["batch"], "results must lie within the output folder");
  }
  return record;
}

ShardRun ShardDirectory::read_shard_run() const {
  RunRecord record = read_run(run());
  if (const std::optional<bool> has_known_unit = read_record().has_known_unit)
    return {std::move(record), *has_known_unit};
  // Version 0.1.0 stored a shard's cameras in the calibration's unit, and an unknown unit as 0.
  const bool has_known_unit = record.millimetres_per_unit > 0;
  if (!has_known_unit) record.millimetres_per_unit = kAssumedMillimetresPerUnit;
  record.cameras = scale_cameras(std::move(record.cameras), record.millimetres_per_unit);
  return {std::move(record), has_known_unit};
}

}  // namespace fanpose
