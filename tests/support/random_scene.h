#pragma once

#include <string>
#include <vector>

#include "support/keypoints.h"

namespace fanpose::test {

/// A keypoint recording with exact truth, in which the seed chooses the rig, the people, their motion and the
/// detector's faults.
struct RandomScene {
  /// What a scene varies beyond its 2 to 16 cameras, which stand anywhere from level to overhead. It is the
  /// seed modulo their number.
  enum class Family : uint8_t { kUpright, kAnyPosture, kNoise, kOutliers, kOcclusion, kCrowd };
  static constexpr std::array kFamilyNames = {"upright",  "any posture", "noise",
                                              "outliers", "occlusion",   "crowd"};

  explicit RandomScene(uint64_t seed);

  Family family;
  double frame_rate_hz = 0;
  std::vector<Camera> cameras;             ///< in millimetres
  std::vector<std::map<int, Pose>> truth;  ///< by frame and person
  /// By view and frame, with one 2D pose for each person, which is empty if the view does not show the
  /// person.
  DetectionsByView detections;
};

/// Counts from `fanpose detect --people all` on a scene. The errors are those of the joints that at least two
/// cameras see.
struct SceneScore {
  double mean_error_mm = 0;   ///< a missing joint counts 500 mm
  double plain_error_mm = 0;  ///< of least-squares triangulation that is told who is who
  size_t false_pose_count = 0;
  size_t extra_identity_count = 0;
  size_t confident_count = 0;        ///< joints with a confidence of at least 0.9
  size_t confident_wrong_count = 0;  ///< of those, over 150 mm off
  size_t accurate_count = 0;         ///< seen joints within 50 mm
  size_t accurate_confident_count = 0;
  std::string alarm;  ///< a refusal, or a warning that a camera is excluded
};

/// Writes the recording into `directory`, and the results into its subdirectory `results`.
SceneScore score_scene(const RandomScene& scene, const fs::path& directory);

}  // namespace fanpose::test
