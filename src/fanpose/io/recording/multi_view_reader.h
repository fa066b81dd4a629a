#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "fanpose/base/interruption.h"
#include "fanpose/detection/multi_view_frame.h"
#include "fanpose/io/recording/capture.h"

namespace fanpose {

/// Reads one view of a capture by time. It is for one thread at a time.
class ViewReader {
 public:
  ViewReader(const CaptureView& view, double frame_rate_hz)
      : view_(view),
        clock_{frame_rate_hz, view.frame_offset},
        images_(view.images ? view.images->make_reader() : nullptr) {}

  /// Returns the frame at `timestamp_seconds`, which is empty if the source lacks it. Spikes among its
  /// keypoints are suppressed. Throws InputError if it is damaged, or differs from the others in image size
  /// or point count.
  CameraFrame read(double timestamp_seconds);

 private:
  /// Returns the cached keypoints of a frame that the source has.
  const KeypointFrame& load_keypoints(FrameNumber frame);
  KeypointFrame read_keypoints(FrameNumber frame);

  const CaptureView& view_;
  std::map<FrameNumber, KeypointFrame> cached_keypoints_;  ///< around the last frame
  CameraClock clock_;
  std::unique_ptr<ImageReader> images_;
};

/// Reads all views of a capture. It is for one caller at a time.
class MultiViewReader {
 public:
  /// `clock` is that of the frame numbers that read() takes.
  MultiViewReader(const Capture& capture, const CameraClock& clock, Interruption interruption = {});

  /// A damaged view is left empty, and reported in `read_errors`.
  MultiViewFrame read(FrameNumber frame);

 private:
  std::vector<ViewReader> views_;
  CameraClock clock_;
  InputModality modality_;
  Interruption interruption_;
};

/// Keeps readers between uses, since a video can only be entered at a keyframe, which may be far back. Any
/// thread may call it.
class ReaderPool {
 public:
  ReaderPool(const Capture& capture, const CameraClock& clock, Interruption interruption = {})
      : capture_(capture), clock_(clock), interruption_(interruption) {}

  /// Returns the idle reader that is nearest before `frame`, or else any. Decoders are large, so a new one is
  /// made only if none is idle.
  MultiViewReader acquire_reader(FrameNumber frame);
  void release_reader(MultiViewReader reader, FrameNumber last_frame_read);

  MultiViewFrame read(FrameNumber frame);

 private:
  const Capture& capture_;
  CameraClock clock_;
  Interruption interruption_;
  std::mutex mutex_;
  std::multimap<FrameNumber, MultiViewReader> idle_readers_;
};

}  // namespace fanpose
