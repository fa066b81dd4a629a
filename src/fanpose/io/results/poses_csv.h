#pragma once

#include <span>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/base/frame_range.h"
#include "fanpose/scene/point_sequence.h"
#include "fanpose/timing/camera_clock.h"

namespace fanpose {

/// Returns one sequence for each person, in the order of their first rows, with frame f at f /
/// `frame_rate_hz` seconds. Reads the columns of `joints`; a joint without columns is missing in every pose.
/// Takes commas, semicolons or tabs, decimal commas, any letter case, empty rows, and a title above the
/// header.
std::vector<PointSequence> read_poses_csv(const fs::path& file, std::span<const std::string> joints,
                                          double frame_rate_hz = kNominalFrameRateHz);

/// The joints that have columns, in lower case with underscores; none if the file has no header.
std::vector<std::string> read_joint_names(const fs::path& file);

std::string poses_csv_header(std::span<const std::string> joints);
std::string poses_csv_row(FrameNumber frame, int person, const Pose& pose);

}  // namespace fanpose
