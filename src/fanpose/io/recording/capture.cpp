#include "fanpose/io/recording/capture.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/sampling.h"
#include "fanpose/io/recording/point_layout.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

/// Returns the size of the first frame, or of the first readable one in a sample.
cv::Size read_image_size(const ImageSource& source) {
  constexpr size_t kSampleCount = 8;
  const std::unique_ptr<ImageReader> reader = source.make_reader();
  std::vector<size_t> indices = sample_uniform_indices(source.get_frames().size(), kSampleCount);
  indices.insert(indices.begin(), 0);
  for (size_t attempt = 0;; ++attempt) {
    try {
      return reader->read(source.get_frames()[indices[attempt]]).size();
    } catch (const InputError&) {
      if (attempt + 1 == indices.size()) throw;
    }
  }
}

void open_image_views(Capture& capture) {
  std::vector<std::string> errors(capture.views.size());
  // Opening a video scans the whole file and decodes a frame.
  parallel_for(capture.views.size(), [&](size_t index) {
    CaptureView& view = capture.views[index];
    // Ambiguous frame numbers in a directory are the user's to resolve, so that error is not caught.
    if (view.location.format == FileFormat::kImage) view.images = open_image_directory(view.location.path);
    try {
      if (!view.images) view.images = open_video(view.location.path);
      view.image_size = read_image_size(*view.images);
    } catch (const InputError& error) {
      errors[index] = error.what();
    }
  });

  std::vector<CaptureView> readable_views;
  size_t remaining_count = capture.views.size();
  for (size_t index = 0; index < errors.size(); ++index) {
    CaptureView& view = capture.views[index];
    if (errors[index].empty()) {
      readable_views.push_back(std::move(view));
      continue;
    }
    if (remaining_count <= 2) throw InputError(errors[index]);
    --remaining_count;
    capture.warnings.push_back(fmt::format("{}; camera {} is excluded", errors[index], view.name));
    capture.excluded_sources.push_back(view.location.path);
  }
  capture.views = std::move(readable_views);
}

}  // namespace

std::vector<ViewFrames> Capture::list_view_frames() const {
  std::vector<ViewFrames> frames;
  frames.reserve(views.size());
  for (const CaptureView& view : views) frames.push_back({view.get_frames(), view.frame_offset});
  return frames;
}

std::string Capture::describe_frame_ranges() const {
  std::vector<std::string> ranges;
  ranges.reserve(views.size());
  for (const CaptureView& view : views) {
    const std::vector<FrameNumber>& frames = view.get_frames();
    ranges.push_back(fmt::format("{} has {} from {} to {}", view.name, frames.size(),
                                 frames.front() - view.frame_offset, frames.back() - view.frame_offset));
  }
  return fmt::to_string(fmt::join(ranges, "; "));
}

std::optional<double> Capture::find_common_frame_rate_hz() const {
  constexpr double kMaxRelativeDifference = 0.02;
  std::optional<double> common_hz;
  for (const CaptureView& view : views) {
    const std::optional<double> rate_hz = view.images ? view.images->get_frame_rate_hz() : std::nullopt;
    if (common_hz && rate_hz && std::abs(*rate_hz / *common_hz - 1) > kMaxRelativeDifference)
      throw InputError(
          view.location.path,
          fmt::format(
              "has {:.4g} frames per second, but another camera has {:.4g}; convert the videos to one rate",
              *rate_hz, *common_hz));
    if (!common_hz) common_hz = rate_hz;
  }
  return common_hz;
}

Capture open_capture(Capture capture, const std::string& keypoint_layout) {
  if (capture.modality == InputModality::kImages) {
    open_image_views(capture);
  } else {
    parallel_for(capture.views.size(), [&](size_t index) {
      CaptureView& view = capture.views[index];
      view.keypoints = view.location.keypoint_format->open_source(view.location.files);
    });
    assign_point_names(capture, keypoint_layout);
  }
  return capture;
}

Capture find_capture(const fs::path& directory, std::span<const DetectedFile> files,
                     std::optional<InputModality> modality) {
  if (!modality)
    modality = find_source_locations(directory, files, InputModality::kImages).empty()
                   ? InputModality::kKeypoints
                   : InputModality::kImages;
  Capture capture{directory, *modality};
  for (SourceLocation& location : find_source_locations(directory, files, *modality)) {
    const bool is_file = fs::is_regular_file(location.path);
    capture.views.push_back({is_file ? location.path.stem() : location.path.filename(), std::move(location)});
  }
  std::ranges::stable_sort(capture.views, natural_less, &CaptureView::name);
  return capture;
}

}  // namespace fanpose
