#include "fanpose/io/keypoints/keypoint_table.h"

#include <algorithm>

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

/// Stores all points in one array, since a vector per pose would double a long recording's memory.
class KeypointTable : public KeypointSource {
 public:
  KeypointTable(const std::map<FrameNumber, KeypointFrame>& rows, std::vector<std::string> point_names)
      : point_names_(std::move(point_names)) {
    for (const auto& [frame, row] : rows) {
      frames_.push_back(frame);
      for (const Pose2D& pose : row.people) {
        points_.append_range(pose);
        pose_starts_.push_back(points_.size());
      }
      frame_starts_.push_back(pose_starts_.size() - 1);
    }
    points_.shrink_to_fit();
  }

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const override { return frames_; }
  [[nodiscard]] std::vector<std::string> get_point_names() const override { return point_names_; }

  [[nodiscard]] KeypointFrame read(FrameNumber frame) const override {
    const size_t row = std::ranges::lower_bound(frames_, frame) - frames_.begin();
    KeypointFrame keypoints;
    for (size_t pose = frame_starts_[row]; pose < frame_starts_.at(row + 1); ++pose)
      keypoints.people.emplace_back(points_.data() + pose_starts_[pose],
                                    points_.data() + pose_starts_[pose + 1]);
    return keypoints;
  }

 private:
  std::vector<Keypoint> points_;
  std::vector<size_t> pose_starts_ = {0};   ///< indices into `points_`, and the end
  std::vector<size_t> frame_starts_ = {0};  ///< indices into `pose_starts_`, and the end
  std::vector<std::string> point_names_;
  std::vector<FrameNumber> frames_;
};

}  // namespace

Pose2D parse_keypoint_triples(std::span<const double> values, const fs::path& file) {
  if (values.size() % 3 != 0 || values.size() > 3 * kMaxPointsPerPerson)
    throw InputError(
        file, fmt::format("has a list of {} numbers; expected x, y and score for each of up to {} points",
                          values.size(), kMaxPointsPerPerson));
  Pose2D pose(values.size() / 3);
  for (size_t point = 0; point < pose.size(); ++point)
    pose[point] = Keypoint::of(values[3 * point], values[3 * point + 1], values[3 * point + 2]);
  return pose;
}

void add_person_keypoints(KeypointFrame& frame, Pose2D pose, const fs::path& file) {
  if (std::ranges::none_of(pose, &Keypoint::operator bool)) return;
  if (frame.people.size() == kMaxPeoplePerFrame)
    throw InputError(file, fmt::format("has a frame with over {} people", kMaxPeoplePerFrame));
  frame.people.push_back(std::move(pose));
}

std::unique_ptr<KeypointSource> make_keypoint_table(const fs::path& file,
                                                    const std::map<FrameNumber, KeypointFrame>& frames,
                                                    std::vector<std::string> point_names) {
  if (frames.empty()) throw InputError(file, "has no frames");
  return std::make_unique<KeypointTable>(frames, std::move(point_names));
}

}  // namespace fanpose
