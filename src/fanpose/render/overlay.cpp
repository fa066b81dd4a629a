#include "fanpose/render/overlay.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace fanpose {
namespace {

constexpr int kMaxPictureWidthPx = 1920;
constexpr int kMinPictureWidthPx = 900;
constexpr int kMaxPanelHeightPx = 800;
constexpr int kLegendHeightPx = 30;
constexpr double kJointRadiusPx = 3.5;

// From Okabe and Ito's palette for colour-blind readers, as BGR.
const cv::Scalar kLeftColour(0, 159, 230);
const cv::Scalar kRightColour(233, 180, 86);
const cv::Scalar kCentreColour(255, 255, 255);
const cv::Scalar kTruthColour(115, 200, 0);
const cv::Scalar kEpipolarColour(66, 228, 240);

cv::Scalar colour_of(const Joint& joint) {
  if (joint.side() == Side::kCentre) return kCentreColour;
  return joint.side() == Side::kLeft ? kLeftColour : kRightColour;
}

std::optional<Vector2d> projected(const Camera& camera, const std::optional<Vector3d>& point) {
  return point ? camera.project(*point) : std::nullopt;
}

std::string verdict_of(const FrameResult& result) {
  if (result.people.empty()) return ": nobody";
  const std::optional<SolverSummary>& solver = result.people.front().solver;
  if (!solver) return "";
  return solver->certified ? ": certified"
                           : fmt::format(": gap {:.2g}", solver->energy - solver->lower_bound);
}

}  // namespace

Overlay::Overlay(std::span<const Camera> cameras, const Skeleton& skeleton, const OverlayOptions& options)
    : cameras_(cameras), skeleton_(skeleton), options_(options) {
  const auto aspect_of = [](const Camera& camera) { return 1.0 * camera.width_px / camera.height_px; };
  const double aspect = aspect_of(std::ranges::max(cameras, {}, aspect_of));
  // As many rows as keep the picture from becoming a thin strip.
  const int views = static_cast<int>(cameras.size());
  const int rows = std::clamp(static_cast<int>(std::sqrt(views * aspect / 1.3)), 1, views);
  const int columns = (views + rows - 1) / rows;
  const int height = std::clamp(static_cast<int>(kMaxPictureWidthPx / (columns * aspect)), 1,
                                std::max(270, std::min(kMaxPanelHeightPx, 1080 / rows)));
  cv::Rect bounds(0, 0, kMinPictureWidthPx, 1);
  for (int view = 0; view < views; ++view) {
    const int left = view % columns == 0 ? 0 : places_.back().br().x;
    bounds |= places_.emplace_back(left, view / columns * height,
                                   std::max(1, cvRound(height * aspect_of(cameras[view]))), height);
  }
  size_ = cv::Size(bounds.width + 1, bounds.height + kLegendHeightPx + 1) / 2 * 2;
}

cv::Mat Overlay::draw(const FrameResult& result, std::span<const cv::Mat> images,
                      std::span<const Pose> truths, std::span<const Heatmap> heatmaps) const {
  cv::Mat picture(size_, CV_8UC3, cv::Scalar::all(20));
  for (size_t view = 0; view < cameras_.size(); ++view) {
    const Camera& camera = cameras_[view];
    Panel panel(picture(places_[view]), {camera.width_px, camera.height_px});
    if (!images[view].empty()) panel.show(images[view]);
    panel.show(heatmaps[view]);
    for (const Pose& truth : truths) draw_truth(panel, camera, truth);
    for (const PersonResult& person : result.people) {
      if (options_.epipolar_joint) draw_epipolar_lines(panel, view, person, *options_.epipolar_joint);
      draw_person(panel, view, person);
    }
    panel.title(images[view].empty() ? camera.name + ": no image" : camera.name);
  }
  draw_legend(picture, result, !truths.empty());
  return picture;
}

void Overlay::draw_truth(Panel& panel, const Camera& camera, const Pose& truth) const {
  for (int joint = 0; joint < skeleton_.size(); ++joint) {
    const int parent = skeleton_.joints[joint].parent;
    const std::optional<Vector2d> pixel = projected(camera, truth[joint]);
    const std::optional<Vector2d> parent_pixel = parent < 0 ? std::nullopt : projected(camera, truth[parent]);
    if (pixel && parent_pixel) panel.line(*parent_pixel, *pixel, kTruthColour, 1);
    if (pixel) panel.dot(*pixel, kTruthColour, 2);
  }
}

void Overlay::draw_epipolar_lines(Panel& panel, size_t view, const PersonResult& person, int joint) const {
  // A lens bends the line, so follow the other camera's ray in steps, from near that camera to far beyond.
  constexpr int kSteps = 120;
  for (size_t other = 0; other < cameras_.size(); ++other) {
    const Candidate* choice = person.views[other].parts[joint].get_selected();
    const std::optional<Ray> ray =
        other == view || choice == nullptr ? std::nullopt : cameras_[other].ray_through(choice->pixel);
    if (!ray) continue;
    const double baseline = (cameras_[view].centre() - ray->origin).norm();
    std::optional<Vector2d> previous;
    for (int step = 0; step < kSteps; ++step) {
      const std::optional<Vector2d> pixel =
          cameras_[view].project(ray->origin + baseline * step / (kSteps - step) * ray->direction);
      if (previous && pixel) panel.line(*previous, *pixel, kEpipolarColour, 1);
      previous = pixel;
    }
  }
}

void Overlay::draw_person(Panel& panel, size_t view, const PersonResult& person) const {
  const std::vector<PartObservation>& parts = person.views[view].parts;
  const auto pixel_of = [&](int joint) {
    return parts[joint].get_selected() != nullptr ? parts[joint].get_selected()->pixel
                                                  : projected(cameras_[view], person.pose_mm[joint]);
  };
  for (int index = 0; index < skeleton_.size(); ++index) {
    const Joint& joint = skeleton_.joints[index];
    if (joint.parent < 0 || !pixel_of(index) || !pixel_of(joint.parent)) continue;
    panel.line(
        pixel_of(joint.parent).value(), pixel_of(index).value(), colour_of(joint),
        parts[index].get_selected() != nullptr && parts[joint.parent].get_selected() != nullptr ? 2 : 1);
  }
  for (int index = 0; index < skeleton_.size(); ++index) {
    const cv::Scalar colour = colour_of(skeleton_.joints[index]);
    for (const Candidate& candidate : parts[index].candidates) {
      if (options_.candidates && !candidate.is_mirrored && !candidate.is_synthetic)
        panel.cross(candidate.pixel, colour, 3 + 4 * candidate.score);
    }
    if (const std::optional<Vector2d> pixel = pixel_of(index)) {
      parts[index].get_selected() != nullptr ? panel.dot(*pixel, colour, kJointRadiusPx)
                                             : panel.ring(*pixel, colour, kJointRadiusPx);
    }
  }
}

void Overlay::draw_legend(cv::Mat& picture, const FrameResult& result, bool has_truth) const {
  const cv::Mat strip = picture.rowRange(picture.rows - kLegendHeightPx, picture.rows);
  Panel legend(strip, strip.size());
  Vector2d cursor(8, kLegendHeightPx / 2.0);
  cursor.x() = std::max(
      240.0,
      legend.text(cursor, fmt::format("frame {}{}", result.frame, verdict_of(result)), kCentreColour) + 30);
  const auto entry = [&](auto mark, const cv::Scalar& colour, const std::string& words) {
    (legend.*mark)(cursor, colour, kJointRadiusPx);
    cursor.x() = legend.text(cursor + Vector2d(10, 0), words, kCentreColour) + 24;
  };
  entry(&Panel::dot, kLeftColour, "left");
  entry(&Panel::dot, kRightColour, "right");
  entry(&Panel::ring, kCentreColour, "not seen here");
  if (has_truth) entry(&Panel::dot, kTruthColour, "truth");
  if (options_.candidates) entry(&Panel::cross, kCentreColour, "candidate");
  if (options_.epipolar_joint)
    entry(&Panel::dot, kEpipolarColour, skeleton_.joints[*options_.epipolar_joint].name + " rays");
}

}  // namespace fanpose
