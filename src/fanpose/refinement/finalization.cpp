#include "fanpose/refinement/finalization.h"

#include <algorithm>

#include "fanpose/refinement/position_variance.h"
#include "fanpose/refinement/shared_detections.h"

namespace fanpose {
namespace {

/// Extracts the uncertainty features of a window's frames, and pools them over time.
class FeaturePool {
 public:
  FeaturePool(FrameWindow& window, const PersonEstimator& estimator,
              const std::optional<TemporalModel>& temporal_model, const UncertaintyOptions& options)
      : frames_(window.frames),
        pooling_seconds_(temporal_model ? options.pooling_seconds : 0),
        features_(frames_.size()) {
    const size_t first = find_pooled_range(window.leading_margin).first;
    const size_t end = find_pooled_range(frames_.size() - window.trailing_margin - 1).second;
    for (size_t index = first; index < end; ++index) {
      for (PersonEstimate& person : window.frames[index].people) {
        estimator.ensure_marginals(person);
        // Stills cannot separate a person's own bone lengths from errors.
        std::span<const std::optional<double>> bone_lengths_mm;
        if (temporal_model) bone_lengths_mm = temporal_model->bodies.at(person.id).bone_lengths_mm;
        features_[index][person.id] = extract_uncertainty_features(
            person, estimator.get_cameras(), estimator.get_skeleton(), bone_lengths_mm, options);
      }
    }
  }

  [[nodiscard]] std::vector<UncertaintyFeatures> pool_features(size_t frame_index, int id) const {
    std::vector<UncertaintyFeatures> pooled(features_[frame_index].at(id).size());
    for (auto [index, end] = find_pooled_range(frame_index); index < end; ++index) {
      const auto entry = features_[index].find(id);
      for (size_t joint = 0; entry != features_[index].end() && joint < pooled.size(); ++joint)
        pooled[joint] += entry->second[joint];
    }
    return pooled;
  }

 private:
  /// Returns the first index and the end of the frames within the pooling time of `frame_index`.
  [[nodiscard]] std::pair<size_t, size_t> find_pooled_range(size_t frame_index) const {
    const double timestamp_seconds = frames_[frame_index].timestamp_seconds;
    return {std::ranges::lower_bound(frames_, timestamp_seconds - pooling_seconds_, {},
                                     &TrackedFrame::timestamp_seconds) -
                frames_.begin(),
            std::ranges::upper_bound(frames_, timestamp_seconds + pooling_seconds_, {},
                                     &TrackedFrame::timestamp_seconds) -
                frames_.begin()};
  }

  std::span<const TrackedFrame> frames_;
  double pooling_seconds_;
  std::vector<std::map<int, std::vector<UncertaintyFeatures>>> features_;  ///< by frame, person id and joint
};

PersonResult make_person_result(PersonEstimate person, const PoseModel& model) {
  PersonResult result;
  result.id = person.id;
  result.pose_mm = model.offsets.applied_to(person.pose, model.skeleton);
  if (!model.offsets.joints.empty()) {
    result.offsets_mm.resize(person.pose.size());
    for (size_t joint = 0; joint < person.pose.size(); ++joint) {
      if (person.pose[joint]) result.offsets_mm[joint] = *result.pose_mm[joint] - *person.pose[joint];
    }
  }
  result.status = std::move(person.status);
  result.solver = person.solver;
  result.visibility_score = person.visibility_score;
  static_cast<PersonObservation&>(result) = std::move(person);
  return result;
}

}  // namespace

std::vector<FrameResult> finalize_frames(FrameWindow window, const PersonEstimator& estimator,
                                         const std::optional<TemporalModel>& temporal_model,
                                         const UncertaintyOptions& options) {
  if (temporal_model) {
    refine_tracks(window.frames, estimator, *temporal_model);
  } else {
    for (TrackedFrame& frame : window.frames) resolve_shared_detections(frame.people, estimator);
  }
  std::optional<FeaturePool> features;
  if (estimator.get_options().uses_mrf()) features.emplace(window, estimator, temporal_model, options);

  std::vector<FrameResult> results;
  for (size_t index = window.leading_margin; index < window.frames.size() - window.trailing_margin; ++index) {
    FrameResult& frame = results.emplace_back(window.frames[index].frame);
    for (PersonEstimate& person : window.frames[index].people) {
      if (features && person.position_variances_mm2.empty()) {
        const double stature_mm = person.hypothesis.stature;
        compute_position_variances(
            std::array{&person}, std::array{0.0}, estimator.get_cameras(), estimator.get_skeleton(),
            {.stature_mm = stature_mm, .ray_deviation_mm = options.single_frame_ray_deviation * stature_mm});
      }
      const std::vector<double> variances_mm2 = std::move(person.position_variances_mm2);
      PersonResult& result =
          frame.people.emplace_back(make_person_result(std::move(person), estimator.get_model()));
      if (features)
        estimate_joint_uncertainty(features->pool_features(index, result.id), variances_mm2,
                                   estimator.get_skeleton(), options, result);
    }
  }
  return results;
}

}  // namespace fanpose
