#pragma once

#include <memory>
#include <vector>

#include "fanpose/io/recording/recording.h"
#include "fanpose/pipeline/models.h"
#include "fanpose/tracking/crop_estimator.h"
#include "fanpose/tracking/people_policy.h"
#include "fanpose/tracking/subject_selection.h"
#include "fanpose/tracking/tracker.h"

namespace fanpose {

/// Returns how the named `points` make the skeleton's joints. Throws InputError if they cannot make its
/// spine.
JointRegressors build_keypoint_regressors(std::span<const std::string> points, const Models& models);

/// The same for each view. A view without point names gets no regressor for any joint.
std::vector<JointRegressors> build_view_regressors(const Capture& capture, const Models& models);

/// Returns whether a timeline is long enough for the network's speed to matter.
bool is_video(const Timeline& timeline, const Settings& settings);

/// Assembles trackers from the settings. It refers to its arguments, and must outlive what it creates. Any
/// thread may call it.
class TrackerFactory {
 public:
  struct Input {
    InputModality modality = InputModality::kImages;
    std::span<const Camera> cameras;
    std::vector<JointRegressors> regressors;  ///< one per view, for keypoints
    bool is_video = false;
  };

  TrackerFactory(Input input, const Settings& settings, const Models& models);
  TrackerFactory(const Recording& recording, const Settings& settings, const Models& models);
  TrackerFactory(const TrackerFactory&) = delete;
  TrackerFactory& operator=(const TrackerFactory&) = delete;

  [[nodiscard]] std::unique_ptr<ObservationSource> create_source() const;
  /// Returns the options for tracking everyone.
  [[nodiscard]] PeoplePolicyOptions get_people_options() const;
  [[nodiscard]] Tracker create_tracker(std::unique_ptr<SelectionPolicy> policy) const;

 private:
  Input input_;
  const Settings& settings_;
  PersonEstimator estimator_;
  std::optional<PartDetector> detector_;  ///< for images
};

}  // namespace fanpose
