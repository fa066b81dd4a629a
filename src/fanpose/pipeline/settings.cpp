#include "fanpose/pipeline/settings.h"

#include <cmath>
#include <functional>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/installation.h"
#include "fanpose/base/text.h"
#include "fanpose/body/keypoint_layouts.h"
#include "fanpose/io/models/model_folder.h"
#include "fanpose/io/text/yaml_file.h"
#include "fanpose/pipeline/units.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {
namespace {

/// Stores a setting's text in its field, and returns that text in its normal form.
using Setter = std::function<std::string(const std::string& text)>;

template <typename Number>
Setter bind_number(Number& field, double min_value, double max_value) {
  return [&field, min_value, max_value](const std::string& text) {
    const std::optional<double> value = parse_number(text);
    const bool is_whole = std::is_integral_v<Number>;
    if (!value || *value < min_value || *value > max_value || (is_whole && *value != std::floor(*value))) {
      throw InputError(
          fmt::format("a {}number from {} to {}", is_whole ? "whole " : "", min_value, max_value));
    }
    field = static_cast<Number>(*value);
    return fmt::to_string(field);
  };
}

template <typename Value>
Setter bind_choice(Value& field, const std::vector<std::pair<std::string, Value>>& choices) {
  return [&field, choices](const std::string& text) {
    std::vector<std::string> names;
    for (const auto& [name, value] : choices) {
      names.push_back(name);
      if (name != to_lower(text)) continue;
      field = value;
      return name;
    }
    throw InputError(fmt::format("one of {}", fmt::join(names, ", ")));
  };
}

Setter bind_flag(bool& field) {
  return [&field](const std::string& text) {
    if (!YAML::convert<bool>::decode(YAML::Node(to_lower(text)), field)) throw InputError("true or false");
    return fmt::to_string(field);
  };
}

Setter bind_unit(std::optional<double>& millimetres) {
  return [&millimetres](const std::string& text) {
    millimetres = parse_number(text) ? parse_number(text) : parse_length_unit(text);
    if (millimetres ? *millimetres < 1e-6 || *millimetres > 1e9 : to_lower(text) != "auto")
      throw InputError("auto, mm, cm, m, or the millimetres in one unit, from 1e-6 to 1e9");
    return to_lower(text);
  };
}

Setter bind_height(std::optional<double>& height_mm) {
  return [&height_mm](const std::string& text) -> std::string {
    height_mm.reset();
    if (to_lower(text) == "unknown") return "unknown";
    const size_t unit_start = std::min(text.size(), text.find_first_not_of("0123456789., "));
    const std::optional<double> value =
        parse_number(replace_all(replace_all(text.substr(0, unit_start), ",", "."), " ", ""));
    const std::optional<double> unit_mm = !value ? std::nullopt
                                          : unit_start < text.size()
                                              ? parse_length_unit(text.substr(unit_start))
                                              : match_unit_to_stature(*value);
    if (!unit_mm || *value * *unit_mm < 300 || *value * *unit_mm > 3000)
      throw InputError("unknown, or a height from 0.3 to 3 m such as 1.80m or 180cm");
    height_mm = *value * *unit_mm;
    return fmt::format("{:.6g}mm", *height_mm);
  };
}

Setter bind_count(int& count) {
  return [&count](const std::string& text) {
    const int64_t value = whole_number(parse_number(text)).value_or(0);
    if (to_lower(text) != "all" && (value < 1 || value > 1000))
      throw InputError("all, or a whole number from 1 to 1000");
    count = static_cast<int>(value);
    return count == 0 ? "all" : std::to_string(count);
  };
}

Setter bind_path(fs::path& field) {
  return [&field](const std::string& text) {
    field = text;
    return text;
  };
}

std::map<std::string, Setter> make_setters(Settings& settings) {
  std::map<std::string, Setter> setters = {
      {"method", bind_choice(settings.estimator.method, {{"fan", Method::kFan},
                                                         {"subgradient", Method::kSubgradient},
                                                         {"linear", Method::kLinear},
                                                         {"robust", Method::kRobust}})},
      {"units", bind_unit(settings.millimetres_per_unit)},
      {"height", bind_height(settings.height_mm)},
      {"source", bind_choice(settings.source, {{"auto", std::nullopt},
                                               {"images", InputModality::kImages},
                                               {"keypoints", InputModality::kKeypoints}})},
      {"keypoint_layout",
       [&](const std::string& text) {
         settings.keypoint_layout = to_lower(text) == "auto" ? "" : layout_named(text).name;
         return settings.keypoint_layout.empty() ? "auto" : settings.keypoint_layout;
       }},
      {"sync",
       [&](const std::string& text) { return settings.sync = contains(text, "=") ? text : to_lower(text); }},
      {"check_rig", bind_flag(settings.check_rig)},
      {"people", bind_count(settings.people)},
      {"refine_rig", bind_flag(settings.refine_rig)},
      {"region",
       [&](const std::string& text) {
         settings.region = Region::parse(text);
         return to_lower(text);
       }},
      {"fps", bind_number(settings.fps, 0, 100'000)},
      {"stills", bind_flag(settings.stills)},
      {"bf16", bind_flag(settings.allows_bf16)},
      {"model.folder", bind_path(settings.model)},
      {"model.forest", bind_path(settings.forest)},
      {"model.offsets", bind_path(settings.offsets)},
      {"model.network", bind_path(settings.network_card)},
      {"model.layout", bind_path(settings.layout)},
      {"model.skeleton", bind_path(settings.skeleton)},
      {"model.joints", bind_path(settings.joint_map)},
      {"chunks.frames", bind_number(settings.chunk_frames, 1, 10'000)},
      {"chunks.overlap", bind_number(settings.chunk_overlap, 0, 100)},
      {"search.survey_frames", bind_number(settings.search.survey_frames, 1, 1000)},
      {"search.min_detection_score", bind_number(settings.search.min_detection_score, 0.01, 1)},
      {"search.max_hypotheses", bind_number(settings.search.max_hypotheses, 1, 100)},
      {"search.min_support", bind_number(settings.search.min_support, 0, 64)},
      {"search.well_seen_share", bind_number(settings.search.well_seen_share, 0, 1)},
      {"search.max_crop_passes", bind_number(settings.search.max_crop_passes, 1, 10)},
      {"search.crop_tolerance", bind_number(settings.search.crop_tolerance, 0, 1)},
      {"search.newcomer_interval", bind_number(settings.search.newcomer_interval, 1, 10'000)},
      {"candidates.min_presence", bind_number(settings.candidates.min_presence, 0, 1)},
      {"candidates.peaks", bind_number(settings.candidates.peaks, 1, 100)},
      {"candidates.mirrored_peaks", bind_number(settings.candidates.mirrored_peaks, 0, 100)},
      {"candidates.min_score", bind_number(settings.candidates.min_score, 1e-9, 0.99)},
      {"refinement.enabled", bind_flag(settings.refinement.enabled)},
      {"refinement.max_gap_seconds", bind_number(settings.refinement.max_gap_seconds, 0, 2)},
      {"refinement.one_view_seconds", bind_number(settings.refinement.one_view_seconds, 0, 3600)},
      {"refinement.acceleration", bind_number(settings.refinement.acceleration, 0.1, 1e6)},
      {"refinement.bone_tolerance", bind_number(settings.refinement.bone_tolerance, 0.001, 10)},
      {"solver.max_work", bind_number(settings.estimator.max_solver_work, 0, 1e15)},
      {"subgradient.fan_size", bind_number(settings.estimator.subgradient.fan_size, 0, 1000)},
      {"subgradient.tau", bind_number(settings.estimator.subgradient.tau, 0, 1e6)},
      {"subgradient.alpha", bind_number(settings.estimator.subgradient.alpha, 0, 1e6)},
      {"subgradient.rho", bind_number(settings.estimator.subgradient.rho, 1e-6, 1)},
      {"subgradient.decreasing_rho", bind_flag(settings.estimator.subgradient.decreasing_rho)},
      {"triangulation.soft_scale", bind_number(settings.estimator.loss_scale_statures, 0.001, 10)},
      {"triangulation.consensus_distance",
       bind_number(settings.estimator.inlier_distance_statures, 0.001, 10)},
  };
  for (const auto& [name, member, min_value, max_value] : kGraphOptionKeys)
    setters[fmt::format("graph.{}", name)] =
        bind_number(settings.estimator.graph.*member, min_value, max_value);
  return setters;
}

/// A name such as "fast" stands for that file among the configs, wherever those are installed.
fs::path resolve_preset(const fs::path& name) {
  const fs::path preset = get_data_directory() / "configs" / (name.stem().string() + ".yaml");
  const bool is_bare = !name.has_parent_path() && !name.has_extension();
  return is_bare && !fs::is_regular_file(name) && fs::exists(preset) ? preset : name;
}

class SettingsReader {
 public:
  explicit SettingsReader(Settings& settings) : settings_(settings), setters_(make_setters(settings)) {}

  void read(const fs::path& file) {
    const YamlFile yaml(file);
    std::set<std::string> keys;
    const auto read_entry = [&](const std::string& key, const YAML::Node& key_node, const YAML::Node& value) {
      try {
        if (!keys.insert(key).second) throw InputError(fmt::format("'{}' is set twice", key));
        set(key, key.starts_with("model.") && !value.Scalar().empty() ? yaml.resolve(value.Scalar()).string()
                                                                      : value.Scalar());
      } catch (const InputError& error) {
        throw yaml.error_at(key_node, error.what());
      }
    };
    for (const auto& entry : yaml.root()) {
      const std::string key = to_lower(entry.first.Scalar());
      if (entry.second.IsMap()) {
        for (const auto& inner : entry.second)
          read_entry(key + "." + to_lower(inner.first.Scalar()), inner.first, inner.second);
      } else if (!entry.second.IsNull() || !is_section(key)) {
        read_entry(key, entry.first, entry.second);
      }
    }
  }

  void set(const std::string& key, const std::string& text) {
    const auto setter = setters_.find(key);
    if (setter == setters_.end())
      throw InputError(fmt::format("unknown setting '{}'; did you mean '{}'?", key, find_nearest_key(key)));
    try {
      settings_.record[key] = setter->second(text);
    } catch (const InputError& expected) {
      throw InputError(fmt::format("'{}' must be {}, not '{}'", key, expected.what(), text));
    }
  }

 private:
  [[nodiscard]] bool is_section(const std::string& name) const {
    return std::ranges::any_of(setters_,
                               [&](const auto& entry) { return entry.first.starts_with(name + "."); });
  }

  /// By the last part alone, since a key in the wrong section or in none is as common as a misspelt one.
  [[nodiscard]] std::string find_nearest_key(const std::string& key) const {
    const auto get_leaf = [](const std::string& dotted) { return dotted.substr(dotted.rfind('.') + 1); };
    std::vector<std::string> leaves;
    leaves.reserve(setters_.size());
    for (const auto& [known, setter] : setters_) leaves.push_back(get_leaf(known));
    return std::next(setters_.begin(),
                     std::ranges::find(leaves, nearest_name(get_leaf(key), leaves)) - leaves.begin())
        ->first;
  }

  Settings& settings_;
  std::map<std::string, Setter> setters_;
};

}  // namespace

Settings Settings::load(const std::optional<fs::path>& file, const TextMap& overrides,
                        const std::optional<fs::path>& base) {
  Settings settings;
  SettingsReader reader(settings);
  reader.read(get_data_directory() / "configs/default.yaml");
  if (base) reader.read(*base);
  if (file) reader.read(resolve_preset(*file));
  for (const auto& [key, text] : overrides) reader.set(key, text);
  if (base || settings.model.empty()) return settings;

  const ModelFolder model{settings.model};
  std::string detector = model.read_detector();
  settings = load(file, overrides, model.settings());
  settings.model_detector = std::move(detector);
  return settings;
}

}  // namespace fanpose
