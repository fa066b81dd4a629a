#pragma once

#include <vector>

#include "fanpose/scene/person.h"

namespace fanpose {

/// The defaults were chosen on football and Pose2Sim's demo.
struct DuplicateOptions {
  double max_shared_fraction = 1.0 / 3;  ///< of a person's selected candidates
  double shared_distance_crops =
      0.05;  ///< two candidates closer than this fraction of the crop's side are one detection
};

/// Non-maximum suppression: sorts `people` by `visibility_score`, and removes each that overlaps a
/// higher-ranked one or shares too many selected candidates with it. Each view with a selection must have a
/// crop.
void suppress_duplicate_people(std::vector<PersonEstimate>& people, const Skeleton& skeleton,
                               const DuplicateOptions& options = {});

}  // namespace fanpose
