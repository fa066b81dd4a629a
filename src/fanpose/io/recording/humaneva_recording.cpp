#include "fanpose/io/recording/humaneva_recording.h"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/humaneva/take.h"
#include "fanpose/io/recording/find_calibration.h"
#include "fanpose/io/recording/view_pairing.h"

namespace fanpose {
namespace {

FrameRange restrict_to_partition(FrameRange range, const HumanEvaTake& take, const std::string& partition,
                                 const fs::path& directory) {
  const auto entry = take.partitions.find(partition.empty() ? "all" : to_lower(partition));
  if (entry == take.partitions.end())
    throw InputError(directory, fmt::format("{} has no partition '{}'; it has {}", take.name, partition,
                                            fmt::join(take.partitions | std::views::keys, ", ")));
  range.first +=
      std::max<FrameNumber>(0, entry->second.first - range.first + range.step - 1) / range.step * range.step;
  range.last = std::min(range.last, entry->second.last);
  return range;
}

FrameNumber find_frame_offset(const CaptureView& view, const HumanEvaTake& take, const fs::path& directory) {
  const auto entry = std::ranges::find(take.first_indices, to_lower(view.name),
                                       [](const auto& pair) { return to_lower(pair.first); });
  if (entry == take.first_indices.end())
    throw InputError(directory, fmt::format("lacks Sync_Data/{}_({}).ofs", take.name, view.name));
  return view.get_frames().front() + entry->second - 1;
}

}  // namespace

Recording open_humaneva_recording(const fs::path& directory, const RecordingChoice& choice) {
  if (choice.source == InputModality::kKeypoints)
    throw InputError(directory, "is a HumanEva subject, which has images and no keypoints");
  const HumanEvaTake take = HumanEvaTake::open(directory, choice.take);
  Calibration calibration = read_calibration(
      choice.calibration ? *choice.calibration : find_entry(directory, "Calibration_Data").value());
  std::vector<SourceLocation> locations(take.footage.size());
  std::ranges::transform(take.footage, locations.begin(), SourceLocation::from_path);

  Capture capture = pair_views(directory, InputModality::kImages, locations, calibration, choice.cameras);
  Recording recording = open_calibrated_capture(std::move(capture), std::move(calibration), "");
  recording.range = restrict_to_partition(choice.frames, take, choice.partition, directory);
  for (CaptureView& view : recording.capture.views)
    view.frame_offset = find_frame_offset(view, take, directory);
  recording.capture.warnings.append_range(take.warnings);
  recording.humaneva_take = take.name;
  return assign_timeline(std::move(recording), choice.frame_rate_hz.value_or(HumanEvaTake::kFps));
}

}  // namespace fanpose
