#pragma once

#include <vector>

#include "fanpose/detection/part_detector.h"
#include "fanpose/detection/staged_search.h"

namespace fanpose {

/// The defaults suit the validation of a rig, which uses only the most visible person.
struct SingleViewTrackerOptions {
  size_t max_person_count = 2;
  double search_interval_seconds = 2.0 / 3;
  double min_mean_score = 0.3;             ///< of a pose's keypoints
  double duplicate_distance_radii = 0.25;  ///< between the pelvises of two detections of one person
};

/// Tracks the best-detected people in one camera's images. It needs no calibration.
class SingleViewTracker {
 public:
  explicit SingleViewTracker(const PartDetector& detector, const SingleViewTrackerOptions& options = {})
      : detector_(detector), options_(options), search_(detector.image_detector, 1) {}

  /// Frames must come in order of time.
  std::vector<Pose2D> track(const CameraFrame& frame);

 private:
  /// Runs the part detector on each new person among `detections`, and adds those that it confirms.
  void add_confirmed_people(const CameraFrame& frame, std::span<const PersonDetection> detections);
  void search_for_people(const CameraFrame& frame);

  PartDetector detector_;
  SingleViewTrackerOptions options_;
  StagedSearch search_;
  double last_search_seconds_ = -INFINITY;
  std::vector<PersonDetection> people_;
  std::vector<Pose2D> poses_;  ///< of `people_`
};

}  // namespace fanpose
