#include "fanpose/io/recording/multi_view_reader.h"

#include <algorithm>

#include "fanpose/base/cpu_meter.h"
#include "fanpose/base/error.h"
#include "fanpose/body/keypoint_spikes.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {

CameraFrame ViewReader::read(double timestamp_seconds) {
  const FrameNumber frame = clock_.find_nearest_frame(timestamp_seconds);
  CameraFrame result{clock_.get_timestamp(frame)};
  if (!std::ranges::binary_search(view_.get_frames(), frame)) return result;

  if (images_) {
    const CpuMeter::Scope decoding(CpuMeter::decoding);
    result.image = images_->read(frame);
    if (result.image.size() != view_.image_size)
      throw InputError(view_.location.path, fmt::format("frame {} is {}x{}, but the camera's first was {}x{}",
                                                        frame, result.image.cols, result.image.rows,
                                                        view_.image_size.width, view_.image_size.height));
    return result;
  }
  result.keypoints = read_keypoints(frame);
  return result;
}

const KeypointFrame& ViewReader::load_keypoints(FrameNumber frame) {
  if (const auto entry = cached_keypoints_.find(frame); entry != cached_keypoints_.end())
    return entry->second;
  KeypointFrame keypoints = view_.keypoints->read(frame);
  for (const Pose2D& pose : keypoints.people) {
    if (pose.size() != view_.point_names.size())
      throw InputError(view_.location.path, fmt::format("frame {} has a person with {} points, expected {}",
                                                        frame, pose.size(), view_.point_names.size()));
  }
  return cached_keypoints_[frame] = std::move(keypoints);
}

KeypointFrame ViewReader::read_keypoints(FrameNumber frame) {
  constexpr auto kRadius = static_cast<FrameNumber>(kSpikeWindowRadius);
  std::erase_if(cached_keypoints_,
                [&](const auto& entry) { return std::abs(entry.first - frame) > kRadius; });
  const KeypointFrame& keypoints = load_keypoints(frame);
  if (!view_.suppresses_spikes) return keypoints;
  std::array<const KeypointFrame*, 2 * kSpikeWindowRadius + 1> window{};
  for (FrameNumber other = frame - kRadius; other <= frame + kRadius; ++other) {
    try {
      if (std::ranges::binary_search(view_.get_frames(), other))
        window[other - frame + kRadius] = &load_keypoints(other);
    } catch (const InputError&) {
      continue;  // that frame's own read() reports it
    }
  }
  return {suppress_spikes(window), keypoints.peaks};
}

MultiViewReader::MultiViewReader(const Capture& capture, const CameraClock& clock, Interruption interruption)
    : clock_(clock), modality_(capture.modality), interruption_(interruption) {
  views_.reserve(capture.views.size());
  for (const CaptureView& view : capture.views) views_.emplace_back(view, clock.frame_rate_hz);
}

MultiViewFrame MultiViewReader::read(FrameNumber frame) {
  interruption_.check();
  const double timestamp_seconds = clock_.get_timestamp(frame);
  MultiViewFrame result{frame, timestamp_seconds,
                        std::vector<CameraFrame>(views_.size(), {timestamp_seconds}),
                        std::vector<std::string>(views_.size())};
  const auto read_view = [&](size_t view) {
    try {
      result.views[view] = views_[view].read(timestamp_seconds);
    } catch (const InputError& error) {
      result.read_errors[view] = error.what();
    }
  };
  if (modality_ == InputModality::kImages) {
    parallel_for(views_.size(), read_view);
  } else {
    for (size_t view = 0; view < views_.size(); ++view) read_view(view);  // faster than starting tasks
  }
  std::erase(result.read_errors, "");
  return result;
}

MultiViewReader ReaderPool::acquire_reader(FrameNumber frame) {
  const std::scoped_lock lock(mutex_);
  if (idle_readers_.empty()) return {capture_, clock_, interruption_};
  const auto next = idle_readers_.upper_bound(frame);
  return std::move(
      idle_readers_.extract(std::prev(next == idle_readers_.begin() ? idle_readers_.end() : next)).mapped());
}

void ReaderPool::release_reader(MultiViewReader reader, FrameNumber last_frame_read) {
  const std::scoped_lock lock(mutex_);
  idle_readers_.emplace(last_frame_read, std::move(reader));
}

MultiViewFrame ReaderPool::read(FrameNumber frame) {
  MultiViewReader reader = acquire_reader(frame);
  MultiViewFrame result = reader.read(frame);
  release_reader(std::move(reader), frame);
  return result;
}

}  // namespace fanpose
