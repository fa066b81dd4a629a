#include "fanpose/scene/point_sequence.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/names.h"
#include "fanpose/base/text.h"

namespace fanpose {

void PointSequence::append_frame(FrameNumber frame, Pose pose) {
  timestamps_seconds.push_back(static_cast<double>(frame) / rate_hz);
  samples.push_back(std::move(pose));
}

const Pose* PointSequence::find_frame(FrameNumber frame) const {
  const double timestamp = static_cast<double>(frame) / rate_hz;
  if (samples.empty() || timestamp < timestamps_seconds.front() || timestamp > timestamps_seconds.back())
    return nullptr;
  const auto found = std::ranges::lower_bound(timestamps_seconds, timestamp);
  return *found == timestamp ? &samples[found - timestamps_seconds.begin()] : nullptr;
}

std::optional<Pose> PointSequence::interpolate(double timestamp_seconds) const {
  // Files round their timestamps, and a sample that matches needs no neighbour.
  const double tolerance = 0.01 / rate_hz;
  const auto next = std::ranges::lower_bound(timestamps_seconds, timestamp_seconds - tolerance);
  if (next == timestamps_seconds.end()) return std::nullopt;
  const size_t index = next - timestamps_seconds.begin();
  if (*next <= timestamp_seconds + tolerance) return samples[index];
  if (index == 0 || *next - next[-1] > 1.5 / rate_hz) return std::nullopt;

  const double fraction = (timestamp_seconds - next[-1]) / (*next - next[-1]);
  Pose pose(names.size());
  for (size_t point = 0; point < pose.size(); ++point) {
    const auto& before = samples[index - 1][point];
    const auto& after = samples[index][point];
    if (before && after) pose[point] = *before + fraction * (*after - *before);
  }
  return pose;
}

std::map<int, Pose> find_poses(std::span<const PointSequence> people, FrameNumber frame) {
  std::map<int, Pose> poses;
  for (int person = 0; person < std::ssize(people); ++person) {
    if (const Pose* pose = people[person].find_frame(frame)) poses.emplace(person, *pose);
  }
  return poses;
}

std::vector<FrameNumber> list_frames(std::span<const PointSequence> people) {
  std::vector<FrameNumber> frames;
  for (const PointSequence& person : people) {
    for (const double timestamp : person.timestamps_seconds)
      frames.push_back(std::llround(timestamp * person.rate_hz));
  }
  std::ranges::sort(frames);
  frames.erase(std::ranges::unique(frames).begin(), frames.end());
  return frames;
}

std::optional<Vector3d> to_marker_position(const Vector3d& point) {
  return point.allFinite() && !point.isZero(0) ? std::optional(point) : std::nullopt;
}

std::optional<double> parse_length_unit(std::string_view unit) {
  static const std::map<std::string, double> units = {{"mm", 1},          {"millimeter", 1}, {"cm", 10},
                                                      {"centimeter", 10}, {"dm", 100},       {"m", 1000},
                                                      {"meter", 1000},    {"in", 25.4}};
  std::string name = replace_all(plain_name(unit), "metre", "meter");
  if (name.ends_with("ers")) name.pop_back();
  return units.contains(name) ? std::optional(units.at(name)) : std::nullopt;
}

}  // namespace fanpose
