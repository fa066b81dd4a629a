#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fanpose/io/images/image_source.h"
#include "fanpose/io/recording/source_location.h"
#include "fanpose/timing/timeline.h"

namespace fanpose {

/// One camera's frames. An open view has either `images` or `keypoints`.
struct CaptureView {
  std::string name;
  SourceLocation location;
  FrameNumber frame_offset = 0;  ///< the source's own number of the recording's frame 0
  std::shared_ptr<const ImageSource> images;
  cv::Size image_size;
  std::shared_ptr<const KeypointSource> keypoints;
  Vector2d keypoint_extent_px = Vector2d::Zero();  ///< the largest coordinates in a sample of the frames
  std::string keypoint_layout;                     ///< empty if the files name their points
  std::vector<std::string> point_names;
  bool suppresses_spikes = false;  ///< among its keypoints, by the adjacent frames

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const {
    return images ? images->get_frames() : keypoints->get_frames();
  }
};

/// What several cameras recorded. It needs no calibration.
struct Capture {
  fs::path directory;
  InputModality modality = InputModality::kImages;
  std::vector<CaptureView> views;
  std::vector<fs::path> excluded_sources;  ///< of the views that were removed as unreadable or faulty
  std::vector<std::string> warnings;

  [[nodiscard]] std::vector<ViewFrames> list_view_frames() const;
  /// Returns text such as "C1 has 100 from 0 to 99; C2 has ...".
  [[nodiscard]] std::string describe_frame_ranges() const;
  /// Returns the videos' rate, if there are any. Throws InputError if their rates differ by more than 2%.
  [[nodiscard]] std::optional<double> find_common_frame_rate_hz() const;
};

/// Opens the views of `capture`, which need only a name and a location, and reads a few frames of each. A
/// video or image directory that is unreadable is excluded if two views remain. `keypoint_layout` is empty to
/// detect it. Throws InputError on any other fault.
Capture open_capture(Capture capture, const std::string& keypoint_layout);

/// Returns the unopened capture of all sources among `files`, with the views named after their paths. Without
/// `modality`, images are preferred.
Capture find_capture(const fs::path& directory, std::span<const DetectedFile> files,
                     std::optional<InputModality> modality);

}  // namespace fanpose
