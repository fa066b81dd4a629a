#include "fanpose/detection/candidates.h"

#include <algorithm>
#include <cmath>

#include "fanpose/body/pose_2d.h"

namespace fanpose {
namespace {

/// Returns the `max_count` best weighted sums of one peak per point, scored by the geometric mean of the
/// peaks' scores.
std::vector<Candidate> combine_peaks(const JointRegressor& regressor, auto get_peaks, size_t max_count) {
  std::vector<Candidate> sums = {{Vector2d::Zero(), 1}};
  for (const auto& [point, weight] : regressor) {
    std::vector<Candidate> extended;
    for (const Candidate& sum : sums) {
      for (const Candidate& peak : get_peaks(point)) {
        const double score =
            regressor.size() == 1
                ? peak.score
                : sum.score * std::pow(peak.score, 1.0 / static_cast<double>(regressor.size()));
        extended.push_back({sum.pixel + weight * peak.pixel, score});
      }
    }
    // The primary candidate stays first.
    if (extended.size() > 2)
      std::ranges::stable_sort(extended.begin() + 1, extended.end(), std::greater(), &Candidate::score);
    extended.resize(std::min(extended.size(), max_count));
    sums = std::move(extended);
  }
  return sums;
}

std::optional<Vector2d> regress_guess(const JointRegressor& regressor, const DetectorOutput& output) {
  Vector2d sum = Vector2d::Zero();
  for (const auto& [point, weight] : regressor) {
    const std::optional<Vector2d> guess = output.get_guess(point);
    if (!guess) return std::nullopt;
    sum += weight * *guess;
  }
  return output.is_valid_pixel(sum) ? std::optional(sum) : std::nullopt;
}

/// Appends the peaks of `point` that lie near `person` and are no person's keypoint, best first.
void add_unassigned_peaks(const KeypointFrame& frame, int point, const PersonDetection& person,
                          double min_score, std::vector<Candidate>& candidates) {
  constexpr double kMaxDistanceRadii = 1.5;
  std::vector<Keypoint> peaks = frame.peaks[point];
  std::ranges::stable_sort(peaks, std::greater(), &Keypoint::score);
  for (const Keypoint& peak : peaks) {
    const auto contains_peak = [&](const Pose2D& pose) {
      return pose[point] && (pose[point].pixel() - peak.pixel()).norm() < 1;
    };
    if (peak.score >= min_score &&
        (peak.pixel() - person.pelvis).norm() < kMaxDistanceRadii * person.radius() &&
        std::ranges::none_of(frame.people, contains_peak))
      candidates.push_back({peak.pixel(), peak.score});
  }
}

}  // namespace

std::vector<PartObservation> assemble_parts(const DetectorOutput& output, const JointRegressors& regressors,
                                            const Skeleton& skeleton, const CandidateOptions& options) {
  std::map<int, std::vector<Candidate>> cached_peaks;
  const auto get_peaks = [&](int point) {
    const auto [entry, is_new] = cached_peaks.try_emplace(point);
    if (is_new) entry->second = output.find_peaks(point);
    return std::span(entry->second).first(std::min<size_t>(entry->second.size(), options.peaks));
  };

  std::vector<PartObservation> parts(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    PartObservation& part = parts[joint];
    for (const JointRegressor& regressor : regressors[joint]) {
      if (!part.guess) part.guess = regress_guess(regressor, output);
      part.candidates = combine_peaks(regressor, get_peaks, options.peaks);
      std::erase_if(part.candidates,
                    [&](const Candidate& candidate) { return !output.is_valid_pixel(candidate.pixel); });
      if (!part.candidates.empty()) break;
    }
  }

  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int mirror = skeleton.mirror(joint);
    const std::vector<Candidate>& opposite = parts[mirror].candidates;
    for (int rank = 0; mirror != joint && rank < std::min<int>(options.mirrored_peaks, std::ssize(opposite));
         ++rank) {
      if (!opposite[rank].is_mirrored)
        parts[joint].candidates.push_back({opposite[rank].pixel, opposite[rank].score, true});
    }
  }
  return parts;
}

Pose2D regress_joints(const Pose2D& keypoints, const JointRegressors& regressors) {
  Pose2D joints(regressors.size());
  for (size_t joint = 0; joint < joints.size(); ++joint) {
    for (const JointRegressor& regressor : regressors[joint]) {
      Vector2d sum = Vector2d::Zero();
      float score = 1;
      for (const auto& [point, weight] : regressor) {
        sum += weight * keypoints[point].pixel();
        score = std::min(score, keypoints[point].score);
      }
      joints[joint] = Keypoint::of(sum.x(), sum.y(), score);
      if (joints[joint]) break;
    }
  }
  return joints;
}

std::vector<PartObservation> extract_keypoint_candidates(const KeypointFrame& frame, size_t person,
                                                         const PixelFilter& is_valid_pixel,
                                                         const JointRegressors& regressors,
                                                         const Skeleton& skeleton,
                                                         const CandidateOptions& options) {
  const Pose2D& keypoints = frame.people[person];
  const std::optional<PersonDetection> detection =
      frame.peaks.empty() ? std::nullopt
                          : detect_person_from_pose(regress_joints(keypoints, regressors), skeleton);
  const auto list_peaks = [&](int point) {
    std::vector<Candidate> peaks;
    if (keypoints[point].score >= options.min_score)
      peaks.push_back({keypoints[point].pixel(), keypoints[point].score});
    if (detection && point < std::ssize(frame.peaks))
      add_unassigned_peaks(frame, point, *detection, options.min_score, peaks);
    return peaks;
  };
  // A keypoint whose score is too low for a candidate is still the tool's guess.
  const auto get_guess = [&](int point) {
    return keypoints[point] && keypoints[point].score < options.min_score
               ? std::optional(keypoints[point].pixel())
               : std::nullopt;
  };
  return assemble_parts({list_peaks, get_guess, is_valid_pixel}, regressors, skeleton, options);
}

}  // namespace fanpose
