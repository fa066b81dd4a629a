#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fanpose/evaluation/errors.h"
#include "fanpose/geometry/camera.h"
#include "fanpose/scene/frames.h"

namespace fanpose {

struct JointErrors {
  std::string name;
  Errors world_mm;
  Errors relative_mm;    ///< once the pelvises coincide
  Errors procrustes_mm;  ///< after each frame's best turn, shift and scale
  /// From the chosen 2D point to the projected truth, in each view whose image holds the truth.
  Errors image_px;
  Displacements in_trunk_mm;  ///< from the truth, along trunk_axes()
};

/// Whether the two ends of a part are, on average, within half its true length; nothing if the truth lacks
/// one.
std::optional<bool> is_part_correct(const Pose& pose, const Pose& truth, int start, int end);

/// The bones between two limb joints, as their joints.
std::vector<std::pair<int, int>> limbs_of(const Skeleton& skeleton);

/// Pools the errors of any number of frames.
class Scores {
 public:
  /// Scores those joints of the skeleton.
  Scores(Skeleton skeleton, std::vector<int> joints);

  /// In order of time.
  void add_frame(std::span<const PersonResult> people, const std::map<int, Pose>& true_people,
                 std::span<const Camera> cameras);
  /// The ids of the next frame have nothing to do with those before.
  void end_recording() { last_matches_.clear(); }

  [[nodiscard]] const std::vector<JointErrors>& joints() const { return errors_; }
  [[nodiscard]] const JointErrors& overall() const { return overall_; }
  /// How well a low confidence, and a high reprojection error, pick out the joints that are grossly off.
  [[nodiscard]] const RocAccumulator& by_confidence() const { return by_confidence_; }
  [[nodiscard]] const RocAccumulator& by_reprojection() const { return by_reprojection_; }
  /// The share of the joints that lie within their uncertainty, which should be half.
  [[nodiscard]] std::optional<double> within_uncertainty() const {
    return ratio(within_uncertainty_, by_confidence_.alarms_and_faults.size());
  }
  /// The share of limbs that are correct.
  [[nodiscard]] std::optional<double> pcp() const { return ratio(correct_limbs_, true_limbs_); }
  [[nodiscard]] size_t frames() const { return frames_; }
  /// People reported beyond the true number, a frame.
  [[nodiscard]] double extra_people() const { return ratio(extra_people_, frames_).value_or(0); }
  /// People reported who match nobody, a frame.
  [[nodiscard]] double false_positives() const { return ratio(false_positives_, frames_).value_or(0); }
  /// Times that a true person's match changed its id.
  [[nodiscard]] size_t id_switches() const { return id_switches_; }

 private:
  void add_pose(const Pose& pose, const Pose& truth);
  void add_views(const PersonResult* person, const Pose& truth, std::span<const Camera> cameras);
  void add_alarms(const PersonResult& person, const Pose& truth, std::span<const Camera> cameras);
  void add_errors(Errors JointErrors::* kind, const Pose& pose, const Pose& truth);

  Skeleton skeleton_;
  std::vector<int> joints_;
  std::vector<std::pair<int, int>> limbs_;
  std::vector<JointErrors> errors_;
  JointErrors overall_{"all"};
  RocAccumulator by_confidence_;
  RocAccumulator by_reprojection_;
  size_t within_uncertainty_ = 0;
  std::map<int, int> last_matches_;
  size_t frames_ = 0;
  size_t extra_people_ = 0;
  size_t false_positives_ = 0;
  size_t id_switches_ = 0;
  size_t true_limbs_ = 0;
  size_t correct_limbs_ = 0;
};

}  // namespace fanpose
