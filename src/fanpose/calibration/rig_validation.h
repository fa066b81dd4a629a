#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/calibration/fault_hypotheses.h"
#include "fanpose/calibration/time_offsets.h"
#include "fanpose/calibration/unexplained_faults.h"

namespace fanpose {

/// An error fraction is an error after a correction divided by the error before it. The defaults were chosen
/// on HumanEva, football and Pose2Sim's demo, with and without injected faults.
struct RigValidationOptions {
  size_t sample_count = 32;  ///< frames
  int max_fault_count = 3;
  double negligible_error_statures = 0.01;  ///< if every view's error is lower, no geometric fault is tried
  double max_sound_error_statures = 0.04;   ///< the most that a correct rig leaves with a working detector
  double max_error_fraction = 0.6;  ///< for a fault to be reported; about a third of the squared error

  /// With fewer frames than this, a moved camera is never reported, and the two stricter limits below apply.
  size_t min_sample_count = 5;
  double max_small_sample_error_statures = 0.02;
  double max_small_sample_error_fraction = 0.25;

  /// Bundle adjustment is skipped if estimate_unexplained_error_fraction() is above this, and no view's error
  /// is above `gross_error_statures`.
  double max_predicted_error_fraction = 0.75;
  double gross_error_statures = 0.15;
  double moved_camera_penalty =
      1.25;  ///< multiplies that hypothesis's error, since an optimized pose also fits noise
  double ambiguous_error_ratio =
      1.1;  ///< moved-camera hypotheses this close to the best are reported together

  double max_offset_error_fraction = 0.97;  ///< of time offsets, relative to the best geometric correction
  FrameNumber min_offset_frames = 2;  ///< for a fault; free-running cameras are always up to one frame apart
  double min_offset_error_statures = 0.005;  ///< for a fault

  FrameNumber max_half_offset_difference_frames = 3;  ///< between an offset and that from one side's joints

  double max_restored_error_ratio =
      1.3;  ///< of the frames with a temporary fault, once it is corrected, to the other frames

  ConsistencyOptions consistency;
  FaultHypothesisOptions hypotheses;
  TimeOffsetOptions time_offsets;
};

struct RigReport {
  size_t sample_count = 0;                                  ///< frames that were compared
  std::vector<std::optional<double>> view_errors_statures;  ///< nullopt for a view without a person
  std::vector<PairError> pair_errors;
  std::optional<double> stature;  ///< of the most visible person, in the cameras' unit
  bool has_high_error = false;    ///< above `max_sound_error_statures` in some view, with or without a fault
  std::vector<RigFault> faults;
  std::vector<Camera> corrected_cameras;
  std::vector<FrameNumber> frame_offsets;  ///< one per view, including those too small to be a fault
};

/// Tests fault hypotheses on the detections, and reports one only if correcting it removes most of the error.
/// A poor detector therefore causes no fault.
RigReport validate_rig(const DetectionsByView& detections, std::span<const Camera> cameras,
                       const Skeleton& skeleton, const RigValidationOptions& options = {});

}  // namespace fanpose
