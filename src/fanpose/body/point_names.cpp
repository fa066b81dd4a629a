#include "fanpose/body/point_names.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

using NamedRecipe = JointMap::mapped_type;

/// What stands for a joint where no point has its name, best first. A * is the joint's side. The short names
/// are those of Vicon's Plug-in Gait and of the CAST set: joint centres first, then skin markers.
const std::map<std::string, std::vector<NamedRecipe>>& stand_ins() {
  static const std::map<std::string, std::vector<NamedRecipe>> table = {
      {"pelvis",
       {{{"l_hip", 0.5}, {"r_hip", 0.5}}, {{"lhjc", 0.5}, {"rhjc", 0.5}}, {{"lfep", 0.5}, {"rfep", 0.5}}}},
      {"thorax",
       {{{"l_shoulder", 0.5}, {"r_shoulder", 0.5}},
        {{"lsjc", 0.5}, {"rsjc", 0.5}},
        {{"lclo", 0.5}, {"rclo", 0.5}},
        {{"lsho", 0.5}, {"rsho", 0.5}},
        {{"neck", 1}}}},
      {"head_top",
       {{{"head", 1}},
        {{"forehead", 1}},
        // The line from between the shoulders to the ears, continued.
        {{"l_ear", 0.8}, {"r_ear", 0.8}, {"l_shoulder", -0.3}, {"r_shoulder", -0.3}},
        {{"l_ear", 1.6}, {"l_shoulder", -0.3}, {"r_shoulder", -0.3}},
        {{"r_ear", 1.6}, {"l_shoulder", -0.3}, {"r_shoulder", -0.3}}}},
      {"*_shoulder", {{{"*sjc", 1}}, {{"*clo", 1}}, {{"*sho", 1}}}},
      {"*_elbow",
       {{{"*ejc", 1}},
        {{"*huo", 1}},
        {{"*elb", 0.5}, {"*melb", 0.5}},
        {{"*hle", 0.5}, {"*hme", 0.5}},
        {{"*elb", 1}}}},
      {"*_wrist",
       {{{"*wjc", 1}},
        {{"*rao", 1}},
        {{"*wra", 0.5}, {"*wrb", 0.5}},
        {{"*rsp", 0.5}, {"*usp", 0.5}},
        {{"*wri", 1}}}},
      {"*_hip", {{{"*hjc", 1}}, {{"*fep", 1}}}},
      {"*_knee",
       {{{"*kjc", 1}},
        {{"*feo", 1}},
        {{"*kne", 0.5}, {"*knm", 0.5}},
        {{"*kne", 0.5}, {"*kne_med", 0.5}},
        {{"*fle", 0.5}, {"*fme", 0.5}},
        {{"*kne", 1}}}},
      {"*_ankle",
       {{{"*ajc", 1}},
        {{"*tio", 1}},
        {{"*ank", 0.5}, {"*med", 0.5}},
        {{"*ank", 0.5}, {"*ank_med", 0.5}},
        {{"*fal", 0.5}, {"*tam", 0.5}},
        {{"*ank", 1}}}},
      {"*_heel", {{{"*hee", 1}}, {{"*fcc", 1}}}}};
  return table;
}

/// The usual name of each plain spelling.
const std::map<std::string, std::string>& spellings() {
  static const std::map<std::string, std::string> table = [] {
    std::map<std::string, std::string> names = {
        {"midhip", "pelvis"},    {"hip", "pelvis"},       {"hips", "pelvis"},        {"hipcenter", "pelvis"},
        {"hipcentre", "pelvis"}, {"chip", "pelvis"},      {"midshoulder", "thorax"}, {"upperneck", "neck"},
        {"headtop", "head_top"}, {"tophead", "head_top"}, {"topofhead", "head_top"}};
    std::map<std::string, std::string> sided = {
        {"bigtoe", "big_toe"}, {"toe", "big_toe"}, {"footindex", "big_toe"}};
    for (const char* part : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle", "heel", "eye", "ear"})
      sided[part] = part;
    for (const auto& [spelling, part] : sided) {
      for (const std::string side : {"l", "r", "left", "right"}) {
        names[side + spelling] = names[spelling + side] = side.substr(0, 1) + '_' + part;
      }
    }
    return names;
  }();
  return table;
}

class PointIndex {
 public:
  explicit PointIndex(std::span<const std::string> points) {
    for (int index = 0; index < std::ssize(points); ++index)
      indices_.emplace(normalize_keypoint_name(points[index]), index);
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return indices_.contains(normalize_keypoint_name(name));
  }

  /// Nothing if a point is missing.
  [[nodiscard]] std::optional<JointRegressor> resolve(const NamedRecipe& named, std::string_view side) const {
    JointRegressor regressor;
    for (const auto& [name, weight] : named) {
      const auto found = indices_.find(normalize_keypoint_name(replace_all(name, "*", side)));
      if (found == indices_.end()) return std::nullopt;
      regressor[found->second] += weight;
    }
    return regressor;
  }

 private:
  std::map<std::string, int> indices_;
};

std::vector<JointRegressor> usual_recipes(const Joint& joint, const PointIndex& index) {
  if (const std::optional<JointRegressor> own = index.resolve({{joint.name, 1}}, "")) return {*own};
  std::vector<JointRegressor> regressors;
  const auto entry =
      stand_ins().find(joint.side() == Side::kCentre ? joint.name : '*' + joint.name.substr(1));
  if (entry == stand_ins().end()) return regressors;
  for (const NamedRecipe& named : entry->second) {
    if (std::optional<JointRegressor> regressor = index.resolve(named, joint.name.substr(0, 1)))
      regressors.push_back(std::move(*regressor));
  }
  return regressors;
}

}  // namespace

std::string normalize_keypoint_name(std::string_view point) {
  std::string plain = plain_name(point.substr(point.rfind(':') + 1));
  const auto found = spellings().find(plain);
  return found != spellings().end() ? found->second : plain;
}

JointRegressors build_joint_regressors(const Skeleton& skeleton, std::span<const std::string> points,
                                       const JointMap& own) {
  // A point that the user gives a joint's name also serves the joints that are made from that one.
  std::vector<std::string> renamed(points.begin(), points.end());
  const PointIndex original(points);
  std::map<int, JointRegressor> own_recipes;
  for (const auto& [joint, named] : own) {
    if (!skeleton.find(joint)) {
      throw InputError(fmt::format("there is no joint '{}'; did you mean '{}'?", joint,
                                   nearest_name(joint, skeleton.names())));
    }
    for (const auto& [name, weight] : named) {
      if (!original.has(name))
        throw InputError(fmt::format("has no point '{}' for {}; it has {:.300}", name, joint,
                                     fmt::to_string(fmt::join(points, ", "))));
    }
    const JointRegressor& regressor = own_recipes[*skeleton.find(joint)] =
        original.resolve(named, "*").value();
    if (regressor.size() == 1) renamed[regressor.begin()->first] = joint;
  }

  const PointIndex index(renamed);
  JointRegressors regressors;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    regressors.push_back(own_recipes.contains(joint) ? std::vector{own_recipes[joint]}
                                                     : usual_recipes(skeleton.joints[joint], index));
  }
  return regressors;
}

std::string describe(const JointRegressor& regressor, std::span<const std::string> points) {
  if (regressor.size() == 1) return points[regressor.begin()->first];
  std::vector<std::string> terms;
  for (const auto& [point, weight] : regressor)
    terms.push_back(fmt::format("{:g} {}", weight, points[point]));
  return replace_all(fmt::to_string(fmt::join(terms, " + ")), "+ -", "- ");
}

}  // namespace fanpose
