#include <algorithm>
#include <numeric>

#include "fanpose/base/error.h"
#include "fanpose/io/images/image_source.h"
#include "fanpose/io/images/video_decoder.h"

namespace fanpose {
namespace {

class VideoReader : public ImageReader {
 public:
  VideoReader(const fs::path& file, const VideoIndex& index) : file_(file), index_(index) {}

  cv::Mat read(FrameNumber frame) override {
    // A chunk starts with the last frame of the one before, which must not cost a seek.
    const bool is_current = decoder_ && frame == next_ - 1;
    if (!decoder_ || (frame < next_ - 1 && index_.timestamps.empty())) {
      decoder_.emplace(file_, true);
      next_ = 0;
    }
    if (!is_current && !(index_.timestamps.empty() ? decode_sequentially(frame) : seek_frame(frame))) {
      decoder_.reset();
      throw InputError(file_, fmt::format("frame {} cannot be decoded", frame));
    }
    next_ = frame + 1;
    if (decoder_->is_damaged()) throw InputError(file_, fmt::format("frame {} is damaged", frame));
    return decoder_->picture();
  }

 private:
  bool decode_sequentially(FrameNumber frame) {
    while (next_ <= frame && decoder_->advance(std::nullopt)) ++next_;
    return next_ > frame;
  }

  bool seek_frame(FrameNumber frame) {
    const int64_t target_timestamp = index_.timestamps[frame];
    const auto& keyframe = *std::prev(
        std::ranges::upper_bound(index_.keyframes, target_timestamp, {}, &VideoIndex::Keyframe::shown_at));
    if ((frame < next_ || keyframe.shown_at > index_.timestamps[next_]) && !decoder_->seek(keyframe))
      return false;
    std::optional<int64_t> timestamp;
    do {
      timestamp = decoder_->advance(target_timestamp);
    } while (timestamp && *timestamp < target_timestamp);
    return timestamp == target_timestamp;
  }

  const fs::path& file_;
  const VideoIndex& index_;
  std::optional<VideoDecoder> decoder_;
  FrameNumber next_ = 0;
};

class Video : public ImageSource {
 public:
  explicit Video(fs::path file) : file_(std::move(file)) {
    VideoDecoder decoder(file_);
    fps_ = decoder.fps();
    quarter_turns_ = decoder.quarter_turns();
    index_ = decoder.scan();
    if (index_.frame_count == 0) throw InputError(file_, "has no frames");
    frames_.resize(index_.frame_count);
    std::iota(frames_.begin(), frames_.end(), 0);
  }

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const override { return frames_; }
  [[nodiscard]] std::optional<double> get_frame_rate_hz() const override { return fps_; }
  [[nodiscard]] int get_quarter_turns() const override { return quarter_turns_; }
  [[nodiscard]] std::unique_ptr<ImageReader> make_reader() const override {
    return std::make_unique<VideoReader>(file_, index_);
  }

 private:
  fs::path file_;
  std::optional<double> fps_;
  int quarter_turns_ = 0;
  VideoIndex index_;
  std::vector<FrameNumber> frames_;
};

}  // namespace

std::unique_ptr<ImageSource> open_video(const fs::path& file) { return std::make_unique<Video>(file); }

}  // namespace fanpose
