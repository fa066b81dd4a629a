#include <algorithm>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/keypoints/keypoint_format.h"
#include "fanpose/io/keypoints/keypoint_table.h"
#include "fanpose/io/sources/numbered_files.h"
#include "fanpose/io/text/header_text.h"
#include "fanpose/io/text/json_file.h"

namespace fanpose {
namespace {

std::vector<std::vector<Keypoint>> read_part_candidates(const nlohmann::json& parts, const fs::path& file) {
  std::vector<std::vector<Keypoint>> peaks;
  for (const auto& item : parts.items()) {
    const std::optional<int64_t> point = whole_number(parse_number(item.key()));
    if (!point || *point < 0 || *point >= static_cast<int64_t>(kMaxPointsPerPerson))
      throw InputError(file, "a key of part_candidates is not a point's number");
    peaks.resize(std::max<size_t>(peaks.size(), *point + 1));
    peaks[*point] = parse_keypoint_triples(numbers_of(item.value()), file);
    std::erase_if(peaks[*point], std::logical_not());
  }
  return peaks;
}

KeypointFrame read_openpose(const fs::path& file) {
  const nlohmann::json document = read_json(file, kMaxSmallFileBytes);
  const nlohmann::json& people = member(document, "people");
  const nlohmann::json& candidates = member(document, "part_candidates");
  if (!people.is_array() && !candidates.is_array()) throw InputError(file, "has no list of 'people'");

  KeypointFrame frame;
  for (const nlohmann::json& person : people) {
    const nlohmann::json& points = member(person, "pose_keypoints_2d");
    add_person_keypoints(frame,
                         parse_keypoint_triples(
                             numbers_of(points.is_null() ? member(person, "pose_keypoints") : points), file),
                         file);
  }
  if (candidates.is_array() && !candidates.empty()) frame.peaks = read_part_candidates(candidates[0], file);
  if (frame.people.empty()) {
    // Where the tool assembled nobody, the best peaks are a start.
    Pose2D best(frame.peaks.size());
    for (size_t point = 0; point < best.size(); ++point) {
      if (!frame.peaks[point].empty())
        best[point] = std::ranges::max(frame.peaks[point], {}, &Keypoint::score);
    }
    add_person_keypoints(frame, std::move(best), file);
  }
  return frame;
}

class OpenPoseFiles : public KeypointSource {
 public:
  explicit OpenPoseFiles(std::span<const fs::path> files) : files_(files) {}

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const override { return files_.get_frames(); }
  [[nodiscard]] KeypointFrame read(FrameNumber frame) const override {
    return read_openpose(files_.get_path(frame));
  }

 private:
  NumberedFiles files_;
};

std::unique_ptr<KeypointSource> open_openpose_files(std::span<const fs::path> files) {
  return std::make_unique<OpenPoseFiles>(files);
}

bool matches_openpose_header(std::string_view bytes) {
  return HeaderText(bytes).contains_any("\"people\"", "\"part_candidates\"");
}

}  // namespace

KeypointFormat describe_openpose_format() {
  return {.name = "OpenPose JSON",
          .extensions = {".json"},
          .has_file_per_frame = true,
          .matches_header = matches_openpose_header,
          .open_source = open_openpose_files};
}

}  // namespace fanpose
