#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fanpose/body/color_descriptor.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// The estimator's input for one person in one frame. Lengths are in the unit of the cameras.
struct PersonObservation {
  std::vector<ViewObservation> views;  ///< one per camera
  BodyHypothesis hypothesis;           ///< the position and stature that the MRF's terms are relative to
  ColorDescriptor colors;              ///< empty without images

  /// Returns the highest reliability weight of the views that have candidates.
  [[nodiscard]] double get_max_reliability() const;
};

enum class JointStatus : uint8_t { kMissing, kInferred, kSeen };

inline constexpr std::array<std::string_view, 3> kStatusNames = {"missing", "inferred", "seen"};

struct SolverSummary {
  double energy = 0;
  double lower_bound = 0;
  bool certified = false;
  double solve_seconds = 0;
};

/// An observation with selected candidates and a 3D pose. Lengths are in the unit of the cameras: the
/// calibration's during tracking, and millimetres from linking on.
struct PersonEstimate : PersonObservation {
  static constexpr int kUntracked = -1;

  int id = kUntracked;  ///< of a track within one chunk, and of an identity once the chunks are linked
  Pose pose;
  std::vector<JointStatus> status;
  std::optional<SolverSummary> solver;  ///< nullopt for the baselines, which have no MRF
  double support = 0;                   ///< the evidence that the person is real, as a number of views
  double visibility_score = 0;  ///< the support, discounted for views in which the person is small or cut off
  /// By joint, the trace of its covariance. Empty until the final sequence computes it.
  std::vector<double> position_variances_mm2;
  bool has_marginals = false;  ///< the candidates' marginals belong to the current selection

  /// Returns the body that fits `pose`, or `hypothesis` if the pose has too few joints.
  [[nodiscard]] BodyHypothesis fit_body(const Skeleton& skeleton) const {
    return fit_partial_body(pose, skeleton).value_or(hypothesis);
  }

  void scale_lengths(double factor);
};

/// A joint's confidence is the probability that its error is below this.
inline constexpr double kGrossErrorMm = 150;

/// What is reported for one person in one frame. All lengths are in millimetres.
struct PersonResult : PersonObservation {
  int id = 0;
  Pose pose_mm;
  Pose offsets_mm;  ///< the learned joint offsets that `pose_mm` includes; empty without a trained model
  std::vector<JointStatus> status;
  std::optional<SolverSummary> solver;
  double visibility_score = 0;
  /// One per joint, or empty for the baselines. The uncertainty is the predicted median error.
  std::vector<std::optional<double>> uncertainty_mm;
  std::vector<std::optional<double>> confidence;

  /// Returns the distance from the selected candidate to the projection of `joint` without its learned
  /// offset, or nullopt unless the joint is seen in `view`.
  [[nodiscard]] std::optional<double> compute_reprojection_px(std::span<const Camera> cameras_mm, size_t view,
                                                              size_t joint) const;
};

}  // namespace fanpose
