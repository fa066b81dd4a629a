#include "fanpose/pipeline/tracker_factory.h"

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/tracking/image_observations.h"
#include "fanpose/tracking/keypoint_observations.h"

namespace fanpose {

JointRegressors build_keypoint_regressors(std::span<const std::string> points, const Models& models) {
  const Skeleton& skeleton = models.skeleton;
  JointRegressors regressors = build_joint_regressors(skeleton, points, models.joint_map);
  for (const int joint : {skeleton.spine_base, skeleton.spine_top}) {
    if (regressors[joint].empty())
      throw InputError(
          fmt::format("has no points that make the {}, only {:.200}; map them to joints with --joints",
                      skeleton.joints[joint].name, fmt::to_string(fmt::join(points, ", "))));
  }
  return regressors;
}

std::vector<JointRegressors> build_view_regressors(const Capture& capture, const Models& models) {
  std::vector<JointRegressors> regressors;
  for (const CaptureView& view : capture.views) {
    try {
      regressors.push_back(view.point_names.empty() ? JointRegressors(models.skeleton.size())
                                                    : build_keypoint_regressors(view.point_names, models));
    } catch (const InputError& error) {
      throw InputError(view.location.path, error.what());
    }
  }
  return regressors;
}

bool is_video(const Timeline& timeline, const Settings& settings) {
  constexpr size_t kMinFrameCount = 25;
  return timeline.frames.size() >= kMinFrameCount && !settings.stills;
}

TrackerFactory::TrackerFactory(Input input, const Settings& settings, const Models& models)
    : input_(std::move(input)), settings_(settings), estimator_(input_.cameras, models, settings.estimator) {
  if (input_.modality == InputModality::kImages) detector_.emplace(models.get_part_detector(input_.is_video));
}

TrackerFactory::TrackerFactory(const Recording& recording, const Settings& settings, const Models& models)
    : TrackerFactory(
          {recording.capture.modality, recording.rig.cameras,
           build_view_regressors(recording.capture, models), is_video(recording.timeline, settings)},
          settings, models) {}

std::unique_ptr<ObservationSource> TrackerFactory::create_source() const {
  if (detector_)
    return std::make_unique<ImageObservationSource>(CropEstimator{estimator_, *detector_, settings_.search});
  return std::make_unique<KeypointObservationSource>(
      estimator_, input_.regressors,
      KeypointObservationOptions{settings_.candidates, settings_.search.min_support});
}

PeoplePolicyOptions TrackerFactory::get_people_options() const {
  return {.search_interval_frames = detector_ ? settings_.search.newcomer_interval : 1,
          .initial_person_count = static_cast<size_t>(std::max(1, settings_.people)),
          .are_stills = settings_.stills};
}

Tracker TrackerFactory::create_tracker(std::unique_ptr<SelectionPolicy> policy) const {
  return {create_source(), std::move(policy), estimator_.get_skeleton(), settings_.stills};
}

}  // namespace fanpose
