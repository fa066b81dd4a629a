#pragma once

#include <functional>
#include <span>

#include "fanpose/body/keypoints.h"
#include "fanpose/body/point_names.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// The settings `candidates.*` of configs/default.yaml.
struct CandidateOptions {
  double min_presence{};
  int peaks{};
  int mirrored_peaks{};
  double min_score{};
};

/// Returns whether a pixel may become a candidate. A calibrated view rejects pixels outside its lens model's
/// domain.
using PixelFilter = std::function<bool(const Vector2d& pixel)>;

/// A detector's output for one person in one view, by the index of its own points.
struct DetectorOutput {
  std::function<std::vector<Candidate>(int point)> find_peaks;  ///< the primary peak is first
  std::function<std::optional<Vector2d>(int point)> get_guess;
  PixelFilter is_valid_pixel;
};

/// Returns each joint's candidates: its own peaks, then the opposite side's. A joint uses the first of its
/// regressors that yields a candidate.
std::vector<PartObservation> assemble_parts(const DetectorOutput& output, const JointRegressors& regressors,
                                            const Skeleton& skeleton, const CandidateOptions& options);

/// Maps another tool's keypoints to the skeleton's joints, each by the first regressor whose points were all
/// found.
Pose2D regress_joints(const Pose2D& keypoints, const JointRegressors& regressors);

/// Returns the candidates of `frame.people[person]`: its own keypoints, then the nearby peaks that belong to
/// no person.
std::vector<PartObservation> extract_keypoint_candidates(const KeypointFrame& frame, size_t person,
                                                         const PixelFilter& is_valid_pixel,
                                                         const JointRegressors& regressors,
                                                         const Skeleton& skeleton,
                                                         const CandidateOptions& options);

}  // namespace fanpose
