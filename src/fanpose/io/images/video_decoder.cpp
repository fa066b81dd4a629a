#include "fanpose/io/images/video_decoder.h"

#include <algorithm>
#include <array>
#include <mutex>

#include <opencv2/core.hpp>
extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libswscale/swscale.h>
}

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

const int32_t* display_matrix(const AVStream& stream) {
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 16, 100)
  const AVPacketSideData* side = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return side != nullptr ? reinterpret_cast<const int32_t*>(side->data) : nullptr;
#else
  return reinterpret_cast<const int32_t*>(
      av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

}  // namespace

struct VideoDecoder::State {
  AVFormatContext* format = nullptr;
  AVStream* stream = nullptr;
  AVCodecContext* codec = nullptr;
  AVPacket* packet = av_packet_alloc();
  AVFrame* frame = av_frame_alloc();
  SwsContext* converter = nullptr;
  cv::Mat canvas;

  ~State() {
    sws_freeContext(converter);
    av_frame_free(&frame);
    av_packet_free(&packet);
    avcodec_free_context(&codec);
    avformat_close_input(&format);
  }

  [[nodiscard]] bool read_packet() const {
    do {
      av_packet_unref(packet);
      if (av_read_frame(format, packet) < 0) return false;
    } while (packet->stream_index != stream->index);
    return true;
  }
};

VideoDecoder::VideoDecoder(const fs::path& file, bool only_decodes) : state_(std::make_unique<State>()) {
  static std::once_flag silenced;
  std::call_once(silenced, av_log_set_level, AV_LOG_QUIET);
  const auto check = [&](int status) {
    if (status >= 0) return status;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    throw InputError(file, fmt::format("cannot be read as a video: {}",
                                       av_make_error_string(cause.data(), cause.size(), status)));
  };
  State& state = *state_;
  // The prefix keeps a name with a colon from being taken for a URL.
  check(avformat_open_input(&state.format, ("file:" + file.string()).c_str(), nullptr, nullptr));
  // Probing decodes a frame, and an MP4's header says all that decoding needs.
  if (!only_decodes || (state.format->iformat->flags & AVFMT_SEEK_TO_PTS) == 0)
    check(avformat_find_stream_info(state.format, nullptr));
  const AVCodec* decoder = nullptr;
  state.stream =
      state.format
          ->streams[check(av_find_best_stream(state.format, AVMEDIA_TYPE_VIDEO, -1, -1, &decoder, 0))];
  state.codec = avcodec_alloc_context3(decoder);
  check(avcodec_parameters_to_context(state.codec, state.stream->codecpar));
  state.codec->thread_count = 1;
  check(avcodec_open2(state.codec, decoder, nullptr));
}

VideoDecoder::~VideoDecoder() = default;

std::optional<double> VideoDecoder::fps() const {
  const AVRational rate = av_guess_frame_rate(state_->format, state_->stream, nullptr);
  return rate.num > 0 && rate.den > 0 ? std::optional(av_q2d(rate)) : std::nullopt;
}

int VideoDecoder::quarter_turns() const {
  const int32_t* matrix = display_matrix(*state_->stream);
  return matrix == nullptr ? 0 : cvRound(-av_display_rotation_get(matrix) / 90) & 3;
}

bool VideoDecoder::is_damaged() const { return state_->frame->decode_error_flags != 0; }

VideoIndex VideoDecoder::scan() {
  VideoIndex index;
  const AVPacket& packet = *state_->packet;
  int64_t packets = 0;
  int64_t last_decoded_at = AV_NOPTS_VALUE;
  while (state_->read_packet()) {
    if ((packet.flags & AV_PKT_FLAG_CORRUPT) != 0 && avio_feof(state_->format->pb) != 0) break;
    ++packets;
    last_decoded_at = packet.dts;
    if ((packet.flags & AV_PKT_FLAG_KEY) != 0) {
      index.keyframes.push_back({packet.pts, packet.dts == AV_NOPTS_VALUE ? packet.pts : packet.dts});
    }
    // A trimmed video keeps frames that it does not show, and so may one that starts between keyframes.
    const bool precedes_start =
        index.keyframes.empty() || (packet.pts != AV_NOPTS_VALUE && packet.pts < index.keyframes[0].shown_at);
    if ((packet.flags & AV_PKT_FLAG_DISCARD) == 0 && !precedes_start) index.timestamps.push_back(packet.pts);
  }
  // A file that was cut short may lack frames that are shown before its last ones, which would shift those.
  if (packets < avformat_index_get_entries_count(state_->stream) && last_decoded_at != AV_NOPTS_VALUE)
    std::erase_if(index.timestamps, [&](int64_t shown_at) { return shown_at > last_decoded_at; });
  index.frame_count = std::ssize(index.timestamps);
  std::ranges::sort(index.timestamps);
  const bool are_distinct = std::ranges::adjacent_find(index.timestamps) == index.timestamps.end();
  if (!are_distinct || std::ranges::binary_search(index.timestamps, AV_NOPTS_VALUE) ||
      (state_->format->iformat->flags & AVFMT_TS_DISCONT) != 0) {
    index.timestamps.clear();
  }
  return index;
}

bool VideoDecoder::seek(const VideoIndex::Keyframe& keyframe) {
  avcodec_flush_buffers(state_->codec);
  // MP4 and Matroska are sought by the time shown, and other formats by the time decoded.
  const bool by_time_shown = (state_->format->iformat->flags & AVFMT_SEEK_TO_PTS) != 0 ||
                             state_->format->iformat->name == std::string_view("matroska,webm");
  return av_seek_frame(state_->format, state_->stream->index,
                       by_time_shown ? keyframe.shown_at : keyframe.seek_to, AVSEEK_FLAG_BACKWARD) >= 0;
}

std::optional<int64_t> VideoDecoder::advance(std::optional<int64_t> target_timestamp) {
  const State& state = *state_;
  for (;;) {
    const int status = avcodec_receive_frame(state.codec, state.frame);
    if (status == 0) return state.frame->pts;
    if (status != AVERROR(EAGAIN)) return std::nullopt;
    const bool has_packet = state.read_packet();
    const bool is_unwanted = has_packet && target_timestamp && state.packet->pts < *target_timestamp;
    state.codec->skip_frame = is_unwanted ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
    avcodec_send_packet(state.codec, has_packet ? state.packet : nullptr);
  }
}

cv::Mat VideoDecoder::picture() {
  const AVFrame& frame = *state_->frame;
  state_->converter = sws_getCachedContext(
      state_->converter, frame.width, frame.height, static_cast<AVPixelFormat>(frame.format), frame.width,
      frame.height, AV_PIX_FMT_BGR24, SWS_BILINEAR, nullptr, nullptr, nullptr);
  CV_Assert(state_->converter != nullptr);
  // FFmpeg's vector code writes past the end of a row.
  const int padded_width = static_cast<int>(cv::alignSize(frame.width + 1, 64));
  // Fresh pages cost as much as converting, so the last picture's are used again once nobody holds it.
  cv::Mat& canvas = state_->canvas;
  if (canvas.u != nullptr && CV_XADD(&canvas.u->refcount, 0) > 1) canvas.release();
  canvas.create(frame.height, padded_width, CV_8UC3);
  cv::Mat image = canvas.colRange(0, frame.width);
  const std::array<uint8_t*, 4> planes = {image.data};
  const std::array<int, 4> strides = {static_cast<int>(image.step)};
  sws_scale(state_->converter, frame.data, frame.linesize, 0, frame.height, planes.data(), strides.data());

  const int clockwise_turns = quarter_turns();
  if (clockwise_turns == 0) return image;
  cv::Mat upright;
  cv::rotate(image, upright,
             std::array{cv::ROTATE_90_CLOCKWISE, cv::ROTATE_180,
                        cv::ROTATE_90_COUNTERCLOCKWISE}[clockwise_turns - 1]);
  return upright;
}

}  // namespace fanpose
