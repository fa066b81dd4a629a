#include "fanpose/body/keypoint_layouts.h"

#include <algorithm>

#include <Eigen/Geometry>
#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

/// Points beyond the named ones belong to the face and the hands.
KeypointLayout make_layout(std::string name, std::string_view points, size_t size = 0) {
  const std::vector<std::string_view> words = split_words(points);
  KeypointLayout layout{std::move(name), {words.begin(), words.end()}};
  layout.points.resize(std::max(size, words.size()));
  return layout;
}

const std::vector<KeypointLayout>& known_layouts() {
  static const std::vector<KeypointLayout> layouts = [] {
    const std::string limbs = " l_shoulder r_shoulder l_elbow r_elbow l_wrist r_wrist ";
    const std::string legs = " l_hip r_hip l_knee r_knee l_ankle r_ankle ";
    const std::string coco = "nose l_eye r_eye l_ear r_ear" + limbs + legs;
    const std::string feet = " l_big_toe l_small_toe l_heel r_big_toe r_small_toe r_heel";
    const std::string halpe =
        coco + "head_top neck pelvis l_big_toe r_big_toe l_small_toe r_small_toe l_heel r_heel";
    const std::string openpose_arms = "nose thorax r_shoulder r_elbow r_wrist l_shoulder l_elbow l_wrist ";
    const std::string openpose_rest = " r_hip r_knee r_ankle l_hip l_knee l_ankle r_eye l_eye r_ear l_ear";
    return std::vector{
        make_layout("COCO_17", coco),
        make_layout("H36M_17",
                    "pelvis r_hip r_knee r_ankle l_hip l_knee l_ankle spine thorax - head_top l_shoulder "
                    "l_elbow l_wrist r_shoulder r_elbow r_wrist"),
        make_layout("COCO_18", openpose_arms + openpose_rest),
        make_layout("BODY_25", openpose_arms + "pelvis" + openpose_rest + feet),
        make_layout("BODY_25B", coco + "neck head_top" + feet),
        make_layout("HALPE_26", halpe),
        make_layout("COCO_133", coco + feet, 133),
        make_layout("HALPE_136", halpe, 136),
        make_layout("MPII_16",
                    "r_ankle r_knee r_hip l_hip l_knee l_ankle pelvis thorax neck head_top r_wrist r_elbow "
                    "r_shoulder l_shoulder l_elbow l_wrist"),
        make_layout("BLAZEPOSE_33", "nose - l_eye - - r_eye - l_ear r_ear - -" + limbs + "- - - - - -" +
                                        legs + "l_heel r_heel l_big_toe r_big_toe")};
  }();
  return layouts;
}

/// The diagonal of the box round what the layout takes for the face; nothing with under two such points.
std::optional<double> face_extent(const KeypointLayout& layout, const Pose2D& figure) {
  Eigen::AlignedBox2d box;
  int count = 0;
  for (size_t point = 0; point < std::min(figure.size(), layout.points.size()); ++point) {
    const std::string& name = layout.points[point];
    if (!figure[point] || !(name == "nose" || name.ends_with("_eye") || name.ends_with("_ear"))) continue;
    box.extend(figure[point].pixel());
    ++count;
  }
  return count >= 2 ? std::optional(box.diagonal().norm()) : std::nullopt;
}

/// Returns the distance of the layout's spine point from the middle of its trunk, or nullopt if the layout or
/// the pose lacks one of the three.
std::optional<double> measure_spine_offset(const KeypointLayout& layout, const Pose2D& pose) {
  Vector2d sum = Vector2d::Zero();
  for (const auto& [name, weight] : {std::pair("spine", 1.0), {"pelvis", -0.5}, {"thorax", -0.5}}) {
    const size_t point = std::ranges::find(layout.points, name) - layout.points.begin();
    if (point >= std::min(pose.size(), layout.points.size()) || !pose[point]) return std::nullopt;
    sum += weight * pose[point].pixel();
  }
  return sum.norm();
}

}  // namespace

const KeypointLayout& layout_named(std::string_view name) {
  std::vector<std::string> names;
  for (const KeypointLayout& layout : known_layouts()) {
    if (plain_name(layout.name) == plain_name(name)) return layout;
    names.push_back(layout.name);
  }
  throw InputError(fmt::format("one of {}", fmt::join(names, ", ")));
}

std::vector<const KeypointLayout*> layouts_of_size(size_t points) {
  std::vector<const KeypointLayout*> layouts;
  for (const KeypointLayout& layout : known_layouts()) {
    if (layout.points.size() == points) layouts.push_back(&layout);
  }
  return layouts;
}

const KeypointLayout* layout_that_fits(std::span<const KeypointLayout* const> layouts,
                                       std::span<const Pose2D> figures) {
  // Read in the wrong order, a face includes an arm or the feet, and so is several times as large.
  constexpr double kSmallFaceShare = 0.25;
  std::vector<int> votes(layouts.size());
  int voters = 0;
  for (const Pose2D& figure : figures) {
    Eigen::AlignedBox2d body;
    for (const Keypoint& point : figure) {
      if (point) body.extend(point.pixel());
    }
    std::vector<size_t> plausible;
    for (size_t index = 0; index < layouts.size(); ++index) {
      const std::optional<double> face = face_extent(*layouts[index], figure);
      const bool needs_spine = std::ranges::contains(layouts[index]->points, "spine");
      const double max_extent = kSmallFaceShare * body.diagonal().norm();
      if (needs_spine ? measure_spine_offset(*layouts[index], figure).value_or(INFINITY) < max_extent / 3
                      : !face || *face < max_extent)
        plausible.push_back(index);
    }
    if (plausible.size() != 1) continue;
    ++votes[plausible[0]];
    ++voters;
  }
  const auto best = std::ranges::max_element(votes);
  return voters > 0 && *best >= 0.8 * voters ? layouts[best - votes.begin()] : nullptr;
}

}  // namespace fanpose
