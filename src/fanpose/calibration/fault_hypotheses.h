#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fanpose/calibration/rig_residuals.h"

namespace fanpose {

struct RigFault {
  enum class Kind : uint8_t {
    kConvention,
    kResized,
    kSwapped,
    kMoved,
    kTimeOffset,
    kMirrored,
    kInconsistent
  };

  Kind kind{};
  /// The affected views; empty means all. For kMoved, several views mean that any one of them may have moved.
  std::vector<size_t> views;
  std::string cause;
  std::string remedy;
  double error_before_statures = 0;  ///< the mean over `views`
  double error_after_statures = 0;
  FrameRange frames;  ///< that are affected
};

/// A possible fault, with the residuals of the cameras that correct it.
struct FaultHypothesis {
  RigFault fault;
  RigResiduals residuals;
  bool is_negligible = false;  ///< the correction is within the accuracy of ordinary calibrations
};

/// The defaults were chosen on HumanEva and Pose2Sim's demo with injected faults.
struct FaultHypothesisOptions {
  /// Swaps and moves are tried only for this many views with the highest errors, which keeps the cost linear
  /// in the view count.
  size_t max_suspect_count = 5;
  double min_image_fault_error_statures = 0.025;  ///< of a view, for it to be tested as resized or mirrored
  /// A moved camera must displace the person in its image by at least this much.
  double min_displacement_statures = 0.07;
  /// Above this angle, the optimization starts from a closed-form rotation instead of the calibrated one.
  double max_initial_rotation_radians = 0.3;
  /// A change of position is reported if it leaves less than this fraction of the error that a rotation
  /// leaves.
  double max_translation_error_fraction = 0.7;
};

/// Returns the hypotheses that need no optimization: another pose convention, resized or mirrored images and
/// swapped cameras.
std::vector<FaultHypothesis> generate_fault_hypotheses(const DetectionSample& sample,
                                                       const RigResiduals& current, const Skeleton& skeleton,
                                                       const FaultHypothesisOptions& options);

/// Returns one hypothesis per suspect view, with its pose optimized by bundle adjustment.
std::vector<FaultHypothesis> generate_moved_camera_hypotheses(const DetectionSample& sample,
                                                              const RigResiduals& current,
                                                              const Skeleton& skeleton,
                                                              const FaultHypothesisOptions& options);

}  // namespace fanpose
