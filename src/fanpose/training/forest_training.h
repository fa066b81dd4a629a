#pragma once

#include <span>

#include "fanpose/parallel/parallel.h"
#include "fanpose/training/augmentation.h"

namespace fanpose {

/// A vote's target is one byte.
inline constexpr size_t kMaxForestJoints = 128;

struct ForestOptions {
  int trees = 12;
  size_t leaf_size = 8;  ///< the fewest cells that a leaf is learned from
  uint64_t seed = 1;
};

/// Grows the trees in rounds. Each round has lessons of its own, and learns most from the background that the
/// earlier trees took for a part. `on_step` is told of each tree.
forest::Forest train_forest(std::span<const TrainingCrop> training_crops, const Skeleton& skeleton,
                            const ForestOptions& options, const FrameProgress& on_step);

/// Turns votes into probabilities, by portraits that the trees have not seen.
void calibrate(forest::Forest& forest, std::span<const TrainingCrop> training_crops,
               const Skeleton& skeleton);

}  // namespace fanpose
