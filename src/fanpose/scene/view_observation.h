#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/keypoints.h"

namespace fanpose {

/// BlazePose was trained on crops this much larger than the body's enclosing circle.
inline constexpr double kCropMargin = 1.25;

/// A rotated square in an image, in pixels.
struct Crop {
  Vector2d centre;
  Vector2d to_top;  ///< from the centre to the middle of the top edge

  [[nodiscard]] double side() const { return 2 * to_top.norm(); }
  /// Of the person that the crop frames.
  [[nodiscard]] double stature_px() const { return to_top.norm() / (kCropMargin * kEnclosingRadius); }

  /// Maps `point` from the unit square, whose top left is (0, 0), to the image.
  [[nodiscard]] Vector2d to_image_pixel(const Vector2d& point) const {
    return centre + (2 * point.x() - 1) * Vector2d(-to_top.y(), to_top.x()) + (1 - 2 * point.y()) * to_top;
  }
};

/// A possible image position of a joint, and one label of its MRF variable.
struct Candidate {
  static constexpr double kLimbCostUnit = 1.0 / 32;

  Vector2d pixel;
  double score = 0;           ///< the detector's, from 0 to 1
  bool is_mirrored = false;   ///< the detector assigned it to the opposite side
  double cost = 0;            ///< the unary term
  bool is_synthetic = false;  ///< derived from other frames or views, so it is not a detection
  /// The cost of the limb to each candidate of the parent joint, in kLimbCostUnit. Empty if the detector has
  /// no limb maps.
  std::vector<uint8_t> limb_costs;
  double marginal = 0;  ///< the probability of this label in the MRF
};

/// One joint in one view.
struct PartObservation {
  std::vector<Candidate> candidates;  ///< the detector's primary candidate is first
  std::optional<int> selected_index;  ///< nullopt is the label "not seen"
  std::optional<Vector2d> guess;  ///< the detector's regressed position, which exists even for a hidden joint

  /// Returns the candidate that the detector itself ranked first, or null.
  [[nodiscard]] const Candidate* get_primary() const {
    return !candidates.empty() && !candidates[0].is_mirrored && !candidates[0].is_synthetic
               ? candidates.data()
               : nullptr;
  }

  /// Returns the selected candidate, or null if there is none or it is synthetic.
  [[nodiscard]] const Candidate* get_selected() const {
    return selected_index && !candidates[*selected_index].is_synthetic ? &candidates[*selected_index]
                                                                       : nullptr;
  }
};

/// One person in one view at one time.
struct ViewObservation {
  std::optional<Crop> crop;            ///< nullopt if the person is outside the view
  std::vector<PartObservation> parts;  ///< one per joint
  /// From 0 to 1. It is lower if the 2D pose is implausible, jitters or deviates from the person's track.
  double reliability_weight = 1;
  double timestamp_seconds = NAN;  ///< of the camera's frame, on the recording's time axis

  [[nodiscard]] bool is_empty() const {
    return std::ranges::all_of(parts, [](const PartObservation& part) { return part.candidates.empty(); });
  }

  /// Returns the primary candidates, regardless of which ones are selected.
  [[nodiscard]] Pose2D extract_primary_pose() const {
    Pose2D pose(parts.size());
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      if (const Candidate* primary = parts[joint].get_primary())
        pose[joint] = Keypoint::of(primary->pixel.x(), primary->pixel.y(), primary->score);
    }
    return pose;
  }
};

}  // namespace fanpose
