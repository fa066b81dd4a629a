#pragma once

#include "fanpose/tracking/selection_policy.h"
#include "fanpose/tracking/subject_selection.h"

namespace fanpose {

struct SubjectPolicyOptions {
  /// An estimate is accepted without a further search if its visibility is at least this fraction of the
  /// subject's earlier one. Chosen on football and Pose2Sim's demo.
  double min_visibility_fraction = 0.65;
};

/// Tracks only the selected subject, with id 0, and searches only when the subject is lost or poorly visible.
class SubjectPolicy : public SelectionPolicy {
 public:
  SubjectPolicy(const SubjectSelection& selection, const Skeleton& skeleton,
                const SubjectPolicyOptions& options = {})
      : selection_(selection), skeleton_(skeleton), options_(options) {}

  std::vector<PersonEstimate> select_people(const MultiViewFrame& frame, std::vector<PersonEstimate> followed,
                                            std::span<const Track> tracks,
                                            ObservationSource& source) override;
  [[nodiscard]] bool keeps_lost_tracks() const override { return true; }

 private:
  using Similarity = std::function<double(const PersonEstimate&)>;

  std::vector<PersonEstimate> search_subject(const MultiViewFrame& frame, ObservationSource& source,
                                             const Similarity& compute_similarity) const;

  const SubjectSelection& selection_;
  const Skeleton& skeleton_;
  SubjectPolicyOptions options_;
};

}  // namespace fanpose
