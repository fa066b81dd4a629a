#pragma once

#include <map>
#include <optional>
#include <string>

#include "fanpose/io/humaneva/take.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {

/// The joints that HumanEva defines on a take's Plug-in Gait points.
class HumanEvaJoints {
 public:
  /// The thorax, elbows and knees are each the end of one limb and the start of the next, which differ a
  /// little.
  struct Ends {
    Vector3d upper;
    Vector3d lower;
  };

  /// Reads `mocap_file`, or else the take's own .c3d or .mat, with the subject's static trial and .mp file.
  explicit HumanEvaJoints(const HumanEvaTake& take, const std::optional<fs::path>& mocap_file = {});

  /// By the names of body15.yaml. Empty for a frame that the data set counts as invalid.
  [[nodiscard]] std::map<std::string, Ends> at(FrameNumber frame) const;

 private:
  HumanEvaTake take_;
  fs::path file_;
  PointSequence markers_;
  std::vector<size_t> required_markers_;
  double half_shoulder_width_mm_ = 0;
  std::map<std::string, double> measurements_;
};

/// A Vicon subject's "$Name = value" lines, by their names in lower case.
std::map<std::string, double> read_mp(const fs::path& file);

/// The Matlab copy of a C3D file that the release keeps beside it.
PointSequence read_marker_mat(const fs::path& file);

}  // namespace fanpose
