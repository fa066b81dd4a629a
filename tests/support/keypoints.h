#pragma once

#include <functional>
#include <string>

#include "fanpose/calibration/detections_by_view.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {

/// Where the people are in a frame. Each has the default skeleton's joints.
using PoseGenerator = std::function<std::vector<Pose>(int frame)>;

/// The scene's walker at 30 frames a second.
PoseGenerator make_walk_generator(const Scene& scene);

/// What a detector with a seeded error of up to `noise_px` finds in each of the scene's views.
DetectionsByView project_keypoints(const Scene& scene, const PoseGenerator& people, int frames,
                                   double noise_px = 0);

/// A figure of the default skeleton as the points of a layout, with a face and feet made up.
Pose2D in_layout(const Pose2D& joints, const std::string& layout);

/// x, y and score of each point, with commas between them.
std::string list_of(const Pose2D& figure);

std::string deeplabcut_text(const std::map<FrameNumber, std::vector<Pose2D>>& frames);

/// A .cal file and a DeepLabCut table for each camera.
void write_keypoint_recording(const fs::path& folder, std::span<const Camera> cameras,
                              const DetectionsByView& views);

/// The camera, turned about one of its own axes.
Camera rotate_camera(Camera camera, const Vector3d& axis, double degrees);

}  // namespace fanpose::test
