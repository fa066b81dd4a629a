#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fanpose/base/frame_range.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// Named 3D points over time: markers, a motion file's joints, or one person's poses. Lengths are
/// millimetres, unless the source has no unit.
struct PointSequence {
  std::vector<std::string> names;
  double rate_hz = 0;
  std::vector<double> timestamps_seconds;  ///< of each sample, increasing
  std::vector<Pose> samples;               ///< a point, or nullopt in a gap, for each name
  size_t missing_sample_count = 0;         ///< that a truncated file's header announces
  /// Empty, or each point's expected error in each sample. As in C3D, 0 marks a point that is inferred and
  /// not measured.
  std::vector<std::vector<float>> residuals_mm;

  [[nodiscard]] bool is_inferred(size_t sample, size_t point) const {
    return samples[sample][point] && !residuals_mm.empty() && residuals_mm[sample][point] == 0;
  }

  /// Appends a sample at `frame` / `rate_hz` seconds. `frame` must be later than the last sample.
  void append_frame(FrameNumber frame, Pose pose);

  /// Returns the sample that append_frame() stored for `frame`, or null.
  [[nodiscard]] const Pose* find_frame(FrameNumber frame) const;

  /// Interpolates linearly between the two nearest samples. Returns nullopt outside the sequence, and where
  /// samples are missing.
  [[nodiscard]] std::optional<Pose> interpolate(double timestamp_seconds) const;
};

/// Returns the pose at `frame` of each person who has one, by index in `people`.
std::map<int, Pose> find_poses(std::span<const PointSequence> people, FrameNumber frame);

/// Returns the frames in which any of `people` has a sample, in increasing order.
std::vector<FrameNumber> list_frames(std::span<const PointSequence> people);

/// Returns nullopt for what motion files write in a gap: three zeros, or NaN.
std::optional<Vector3d> to_marker_position(const Vector3d& point);

/// Returns the millimetres in a unit such as "mm", "M" or "meters".
std::optional<double> parse_length_unit(std::string_view unit);

}  // namespace fanpose
