#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/base/files.h"

namespace fanpose {

/// The timestamps of a video's frames, found without decoding them.
struct VideoIndex {
  struct Keyframe {
    int64_t shown_at = 0;
    int64_t seek_to = 0;
  };
  int64_t frame_count = 0;
  /// Rising. Empty if the file cannot be sought by them, so that frames must be counted from its start.
  std::vector<int64_t> timestamps;
  std::vector<Keyframe> keyframes;
};

/// A video's pictures through FFmpeg, on the calling thread. OpenCV's own reader seeks by multiplying with
/// the frame rate, which gives the wrong frame wherever the rate varies, as it does on phones.
class VideoDecoder {
 public:
  /// One that only decodes opens sooner, but may not know the frame rate.
  explicit VideoDecoder(const fs::path& file, bool only_decodes = false);
  ~VideoDecoder();

  [[nodiscard]] std::optional<double> fps() const;

  /// Clockwise, as the metadata asks.
  [[nodiscard]] int quarter_turns() const;

  /// Reads to the end of the file.
  VideoIndex scan();

  bool seek(const VideoIndex::Keyframe& keyframe);

  /// Decodes the next picture and returns its timestamp; nothing at the end. It may pass over pictures
  /// before `target_timestamp` that no other depends on.
  std::optional<int64_t> advance(std::optional<int64_t> target_timestamp);

  /// Whether the decoder had to guess parts of the last picture.
  [[nodiscard]] bool is_damaged() const;

  /// The last picture decoded, as upright BGR.
  cv::Mat picture();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fanpose
