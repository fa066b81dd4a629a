#include "support/keypoints.h"

#include <numbers>

#include <fmt/ranges.h>

#include "fanpose/body/keypoint_layouts.h"
#include "fanpose/io/calibration/calibration.h"

namespace fanpose::test {

PoseGenerator make_walk_generator(const Scene& scene) {
  return [&scene](int frame) { return std::vector<Pose>{scene.walker.pose(frame / 30.0)}; };
}

DetectionsByView project_keypoints(const Scene& scene, const PoseGenerator& people, int frames,
                                   double noise_px) {
  Random random(5);
  DetectionsByView views(scene.cameras.size());
  for (int frame = 0; frame < frames; ++frame) {
    for (size_t view = 0; view < views.size(); ++view) {
      std::vector<Pose2D>& figures = views[view][frame];
      for (const Pose& pose : people(frame)) {
        Pose2D figure;
        for (const std::optional<Vector3d>& point : pose) {
          const std::optional<Vector2d> pixel = scene.cameras[view].project(point.value());
          figure.push_back(pixel ? Keypoint::of(pixel->x() + random.uniform(-noise_px, noise_px),
                                                pixel->y() + random.uniform(-noise_px, noise_px), 0.9)
                                 : Keypoint());
        }
        // A file's order of people means nothing.
        figures.insert(figures.begin() + random.index(static_cast<int>(figures.size()) + 1), figure);
      }
    }
  }
  return views;
}

Pose2D in_layout(const Pose2D& joints, const std::string& layout) {
  const auto joint = [&](const std::string& name) { return joints[default_skeleton().find(name).value()]; };
  const Vector2d ears = joint("thorax").pixel() + (joint("head_top").pixel() - joint("thorax").pixel()) / 1.6;
  Pose2D points;
  for (const std::string& name : layout_named(layout).points) {
    if (default_skeleton().find(name)) {
      points.push_back(joint(name));
    } else if (name == "spine") {
      const Vector2d middle = (joint("pelvis").pixel() + joint("thorax").pixel()) / 2;
      points.push_back(Keypoint::of(middle.x(), middle.y(), 0.9));
    } else if (name.ends_with("toe") || name.ends_with("heel")) {
      points.push_back(joint(name.substr(0, 2) + "ankle"));
    } else {
      points.push_back(Keypoint::of(ears.x() + (name.starts_with("l_") ? 4 : -4), ears.y(), 0.9));
    }
  }
  return points;
}

std::string list_of(const Pose2D& figure) {
  std::vector<float> values;
  for (const Keypoint& point : figure) values.insert(values.end(), {point.x, point.y, point.score});
  return fmt::to_string(fmt::join(values, ","));
}

std::string deeplabcut_text(const std::map<FrameNumber, std::vector<Pose2D>>& frames) {
  size_t people = 1;
  for (const auto& [frame, figures] : frames) people = std::max(people, figures.size());
  std::array<std::string, 4> header = {"scorer", "individuals", "bodyparts", "coords"};
  for (size_t person = 0; person < people; ++person) {
    for (const std::string& name : default_skeleton().names()) {
      header[0] += ",net,net,net";
      header[1] += fmt::format(",p{0},p{0},p{0}", person);
      header[2] += fmt::format(",{0},{0},{0}", name);
      header[3] += ",x,y,likelihood";
    }
  }
  std::string text = fmt::format("{}\n", fmt::join(header, "\n"));
  for (const auto& [frame, figures] : frames) {
    text += std::to_string(frame);
    for (const Pose2D& figure : figures) text += ',' + list_of(figure);
    text += '\n';
  }
  return text;
}

void write_keypoint_recording(const fs::path& folder, std::span<const Camera> cameras,
                              const DetectionsByView& views) {
  for (size_t view = 0; view < cameras.size(); ++view) {
    write_bytes(folder / (cameras[view].name + ".cal"), format_cal(cameras[view]));
    write_bytes(folder / (cameras[view].name + ".csv"), deeplabcut_text(views[view]));
  }
}

Camera rotate_camera(Camera camera, const Vector3d& axis, double degrees) {
  const Eigen::AngleAxisd turn(degrees * std::numbers::pi / 180, axis);
  camera.rotation = turn * camera.rotation;
  camera.translation = turn * camera.translation;
  return camera;
}

}  // namespace fanpose::test
