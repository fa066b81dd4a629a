#include "fanpose/io/recording/point_layout.h"

#include <algorithm>
#include <set>

#include "fanpose/base/error.h"
#include "fanpose/base/sampling.h"

namespace fanpose {
namespace {

size_t get_median_point_count(std::span<const Pose2D> poses) {
  std::vector<size_t> counts(poses.size());
  std::ranges::transform(poses, counts.begin(), &Pose2D::size);
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

/// Returns the layout `name`. Throws InputError if `poses` have another number of points, and warns if they
/// have another layout's shape.
const KeypointLayout* check_requested_layout(const std::string& name, std::span<const Pose2D> poses,
                                             const fs::path& path, std::vector<std::string>& warnings) {
  const KeypointLayout* detected = detect_keypoint_layout(poses, path);
  const KeypointLayout& requested = layout_named(name);
  if (requested.points.size() != get_median_point_count(poses))
    throw InputError(path,
                     fmt::format("has {} points per person, but {} has {}", get_median_point_count(poses),
                                 requested.name, requested.points.size()));
  if (detected != nullptr && detected != &requested)
    warnings.push_back(fmt::format("{} is read as {}, as requested, but its people have the shape of {}",
                                   path.string(), requested.name, detected->name));
  return &requested;
}

}  // namespace

std::vector<Pose2D> sample_poses(const KeypointSource& source) {
  constexpr size_t kFirstSampleCount = 24;
  constexpr size_t kMaxPoseCount = 200;
  const std::vector<FrameNumber>& frames = source.get_frames();
  std::vector<Pose2D> poses;
  for (const size_t sample_count : {kFirstSampleCount, frames.size()}) {
    for (const size_t index : sample_uniform_indices(frames.size(), sample_count)) {
      try {
        std::ranges::move(source.read(frames[index]).people, std::back_inserter(poses));
      } catch (const InputError&) {
        continue;
      }
      if (poses.size() > kMaxPoseCount) break;
    }
    if (!poses.empty()) break;
  }
  return poses;
}

Vector2d measure_keypoint_extent(std::span<const Pose2D> poses, const fs::path& path) {
  Vector2d extent_px = Vector2d::Zero();
  for (const Pose2D& pose : poses) {
    for (const Keypoint& point : pose) extent_px = extent_px.cwiseMax(point.pixel());
  }
  if (!poses.empty() && extent_px.maxCoeff() < 2)
    throw InputError(path, "has coordinates from 0 to 1; save them in pixels (OpenPose: --keypoint_scale 0)");
  return extent_px;
}

const KeypointLayout* detect_keypoint_layout(std::span<const Pose2D> poses, const fs::path& path) {
  const size_t point_count = get_median_point_count(poses);
  const std::vector<const KeypointLayout*> layouts = layouts_of_size(point_count);
  if (layouts.empty())
    throw InputError(path, fmt::format("has {} points per person, which matches no known layout; save it as "
                                       "DeepLabCut CSV, which names the points",
                                       point_count));
  const KeypointLayout* layout = layout_that_fits(layouts, poses);
  // Of the layouts with another count, the first is far more common.
  return layout != nullptr || point_count == 25 ? layout : layouts[0];
}

void assign_point_names(Capture& capture, const std::string& layout_name) {
  std::vector<std::pair<CaptureView*, const KeypointLayout*>> unnamed_views;
  std::set<const KeypointLayout*> found_layouts;
  for (CaptureView& view : capture.views) {
    const fs::path& path = view.location.path;
    const std::vector<Pose2D> poses = sample_poses(*view.keypoints);
    view.keypoint_extent_px = measure_keypoint_extent(poses, path);
    view.point_names = view.keypoints->get_point_names();
    if (!view.point_names.empty() || poses.empty()) continue;
    const KeypointLayout* layout = layout_name.empty()
                                       ? detect_keypoint_layout(poses, path)
                                       : check_requested_layout(layout_name, poses, path, capture.warnings);
    unnamed_views.emplace_back(&view, layout);
    if (layout != nullptr) found_layouts.insert(layout);
  }

  for (auto& [view, layout] : unnamed_views) {
    // Only the two layouts of 25 points can be ambiguous. A view takes the one that all other views have.
    if (layout == nullptr && found_layouts.size() == 1 && (*found_layouts.begin())->points.size() == 25)
      layout = *found_layouts.begin();
    if (layout == nullptr)
      throw InputError(
          view->location.path,
          "may be BODY_25 or BODY_25B, and its poses fit both; name the layout with --keypoint-layout");
    view->keypoint_layout = layout->name;
    view->point_names = layout->points;
  }
}

}  // namespace fanpose
