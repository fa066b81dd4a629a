// A libFuzzer target for each reader of users' files. FANPOSE_FUZZ_READER names the one to run. A reader may
// refuse its input with an InputError; anything else is a finding.

#include <array>
#include <cstdlib>
#include <functional>
#include <map>

#include <unistd.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/humaneva/joints.h"
#include "fanpose/io/keypoints/keypoint_format.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/mocap/motion_files.h"
#include "fanpose/io/models/forest_file.h"
#include "fanpose/io/results/chunk_file.h"
#include "fanpose/io/results/file_manifest.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/mrf/uai.h"

namespace fanpose {
namespace {

/// Gives a reader the input as a file. For a format of two files, a line "====" parts them.
class Input {
 public:
  explicit Input(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] fs::path as(const char* name) const { return write(name, bytes_); }
  [[nodiscard]] fs::path first_as(const char* name) const {
    return write(name, bytes_.substr(0, bytes_.find("====\n")));
  }
  [[nodiscard]] fs::path second_as(const char* name) const {
    return write(name, bytes_.substr(std::min(bytes_.find("====\n") + 5, bytes_.size())));
  }

 private:
  static fs::path write(const char* name, std::string_view bytes) {
    fs::path file = fs::temp_directory_path() / fmt::format("fuzz-{}", getpid()) / name;
    write_bytes(file, bytes);
    return file;
  }

  std::string_view bytes_;
};

/// Reads `file` as every keypoint format that has its extension.
void read_keypoints(const fs::path& file) {
  for (const KeypointFormat& format : get_keypoint_formats()) {
    if (!std::ranges::contains(format.extensions, extension_of(file))) continue;
    format.matches_header(read_head(file));
    try {
      const std::unique_ptr<KeypointSource> source = format.open_source({&file, 1});
      for (const FrameNumber frame : source->get_frames()) static_cast<void>(source->read(frame));
    } catch (const InputError&) {
      continue;
    }
  }
}

void resample(const PointSequence& take) {
  static_cast<void>(take.interpolate((take.timestamps_seconds.front() + take.timestamps_seconds.back()) / 2));
}

const std::map<std::string, std::function<void(const Input&)>> kReaders = {
    {"amc", [](const Input& input) { read_amc(input.second_as("a.amc"), input.first_as("a.asf")); }},
    {"bvh", [](const Input& input) { read_bvh(input.as("a.bvh")); }},
    {"c3d", [](const Input& input) { resample(read_c3d(input.as("a.c3d"))); }},
    {"chunk", [](const Input& input) { read_result_chunk(input.as("a.msgpack"), {4, 15}); }},
    {"tracked_chunk", [](const Input& input) { read_tracked_chunk(input.as("a.msgpack"), {4, 15}); }},
    {"colmap",
     [](const Input& input) {
       read_colmap_rig(input.first_as("cameras.txt"), input.second_as("images.txt"));
     }},
    {"deeplabcut", [](const Input& input) { read_keypoints(input.as("a.csv")); }},
    {"forest", [](const Input& input) { read_forest(input.as("a.bin"), 1); }},
    {"humaneva",
     [](const Input& input) {
       read_mp(input.as("a.mp"));
       const bool is_short = fs::file_size(input.as("a")) < 32;
       is_short ? static_cast<void>(read_ofs(input.as("a.ofs")))
                : static_cast<void>(read_cal(input.as("a.cal")));
     }},
    {"json",
     [](const Input& input) {
       const fs::path file = input.as("0.json");
       read_keypoints(file);
       read_json_rig(file);
     }},
    {"opencv",
     [](const Input& input) {
       read_opencv_rig(std::array{input.as(read_head(input.as("a")).starts_with('<') ? "a.xml" : "a.yml")});
     }},
    {"poses",
     [](const Input& input) {
       read_poses_csv(input.as("a.csv"), std::vector<std::string>{"l_hip", "r_hip"});
     }},
    {"manifest", [](const Input& input) { FileManifest(input.as(".manifest").parent_path()); }},
    {"toml", [](const Input& input) { read_toml_rig(input.as("a.toml")); }},
    {"trc", [](const Input& input) { resample(read_trc(input.as("a.trc"))); }},
    {"uai", [](const Input& input) { mrf::read_uai(input.as("a.uai")); }},
    {"xml", [](const Input& input) {
       const fs::path file = input.as("a.xml");
       contains(read_head(file), "<calibration") ? read_qualisys_rig(file) : read_vicon_rig(file);
     }}};

}  // namespace
}  // namespace fanpose

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto& read = fanpose::kReaders.at(std::getenv("FANPOSE_FUZZ_READER"));
  try {
    read(fanpose::Input({reinterpret_cast<const char*>(data), size}));
  } catch (const fanpose::InputError&) {
    return 0;
  }
  return 0;
}
