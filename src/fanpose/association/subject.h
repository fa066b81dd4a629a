#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/scene/person_snapshot.h"

namespace fanpose {

/// The defaults were chosen on Pose2Sim's demo and on rendered scenes, at 30 Hz.
struct SubjectOptions {
  double same_color_distance = 0.13;  ///< one person's descriptor varies by less than this
  double max_color_distance = 0.195;  ///< beyond this, a person is not the subject
  /// The expected distance between two snapshots of one person is this, plus the speed times the interval.
  double position_tolerance_statures = 0.3;
  double speed_statures_per_second = 0.6;
  double min_proximity = 0.2;  ///< added to the proximity, so that a distant subject is still recognized
};

/// The one person whom a recording follows, and the people who are known to be someone else.
class Subject {
 public:
  /// Clusters the people of some frames by colour and position, and selects the cluster with the highest
  /// total visibility. Returns nullopt if all frames are empty.
  static std::optional<Subject> select(std::span<const std::vector<PersonSnapshot>> frames,
                                       const SubjectOptions& options = {});

  [[nodiscard]] const std::vector<PersonSnapshot>& get_snapshots() const { return snapshots_; }

  /// Returns whether `colors` is clearly closer to a known bystander's than to the subject's.
  [[nodiscard]] bool is_bystander(const ColorDescriptor& colors) const;

  /// Returns a score for ranking people, which is 0 if `person` is not the subject. `last_seen` is the
  /// caller's latest snapshot of the subject, or null.
  [[nodiscard]] double compute_similarity(const PersonSnapshot& person,
                                          const PersonSnapshot* last_seen) const;

 private:
  SubjectOptions options_;
  std::vector<PersonSnapshot> snapshots_;
  std::vector<PersonSnapshot> bystanders_;
};

}  // namespace fanpose
