#include "fanpose/io/recording/open_recording.h"

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/io/humaneva/take.h"
#include "fanpose/io/recording/find_calibration.h"
#include "fanpose/io/recording/humaneva_recording.h"
#include "fanpose/io/recording/recording_files.h"
#include "fanpose/io/recording/view_pairing.h"

namespace fanpose {

std::vector<DetectedFile> select_take_files(const fs::path& directory, std::vector<DetectedFile> files,
                                            const std::string& take) {
  const std::vector<std::string> take_parts = name_parts(take);
  std::erase_if(files, [&](const DetectedFile& file) {
    return !take_parts.empty() &&
           !holds(name_parts(file.path.lexically_relative(directory).string()), take_parts);
  });
  return files;
}

Recording open_recording(const fs::path& directory, const RecordingChoice& choice) {
  if (!fs::is_directory(directory))
    throw InputError(directory,
                     "is not a directory; a recording is a directory with a calibration and each camera's "
                     "video, images or keypoints");
  const fs::path root = fs::canonical(directory);
  if (HumanEvaTake::is_subject(root)) return open_humaneva_recording(root, choice);
  if (!choice.partition.empty())
    throw InputError(directory, "is no HumanEva subject, so it has no partitions; use --frames");

  std::vector<DetectedFile> files = find_known_files(root);
  Calibration calibration =
      choice.calibration ? read_calibration(*choice.calibration) : require_calibration(root, files);
  files = select_take_files(root, std::move(files), choice.take);
  const InputModality modality =
      choice.source ? *choice.source : select_input_modality(root, files, calibration);
  const std::vector<SourceLocation> locations = find_source_locations(root, files, modality);
  if (locations.empty()) {
    const char* expected =
        modality == InputModality::kImages ? "videos or image directories" : "keypoint files";
    throw InputError(root,
                     fmt::format("has no {}{}, one for each camera",
                                 choice.source ? expected : "videos, image directories or keypoint files",
                                 choice.take.empty() ? "" : " named after " + choice.take));
  }

  Capture capture = pair_views(root, modality, locations, calibration, choice.cameras);
  Recording recording =
      open_calibrated_capture(std::move(capture), std::move(calibration), choice.keypoint_layout);
  recording.range = choice.frames;
  const std::optional<double> file_rate_hz = recording.capture.find_common_frame_rate_hz();
  return assign_timeline(std::move(recording), choice.frame_rate_hz ? choice.frame_rate_hz : file_rate_hz);
}

}  // namespace fanpose
