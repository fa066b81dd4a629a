#include "fanpose/io/images/video_writer.h"

#include <array>

#include <fmt/format.h>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>
}

namespace fanpose {

struct VideoWriter::State {
  fs::path file;
  AVFormatContext* format = nullptr;
  AVCodecContext* codec = nullptr;
  AVPacket* packet = av_packet_alloc();
  AVFrame* frame = av_frame_alloc();
  SwsContext* converter = nullptr;

  ~State() {
    sws_freeContext(converter);
    av_frame_free(&frame);
    av_packet_free(&packet);
    avcodec_free_context(&codec);
    if (format != nullptr) avio_closep(&format->pb);
    avformat_free_context(format);
  }

  void check(int status) const {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
    if (status < 0)
      throw std::runtime_error(fmt::format("cannot write the video {}: {}", file.string(),
                                           av_make_error_string(cause.data(), cause.size(), status)));
  }

  /// Null gives the frames that the encoder has held back.
  void encode(const AVFrame* picture) const {
    check(avcodec_send_frame(codec, picture));
    while (avcodec_receive_packet(codec, packet) == 0) {
      packet->duration = 1;
      av_packet_rescale_ts(packet, codec->time_base, format->streams[0]->time_base);
      check(av_interleaved_write_frame(format, packet));
    }
  }
};

VideoWriter::VideoWriter(const fs::path& file, cv::Size size, double fps) : state_(new State{file}) {
  av_log_set_level(AV_LOG_QUIET);
  State& state = *state_;
  const AVCodec* encoder = avcodec_find_encoder(AV_CODEC_ID_H264);
  state.check(encoder != nullptr ? avformat_alloc_output_context2(&state.format, nullptr, "mp4", nullptr)
                                 : AVERROR_ENCODER_NOT_FOUND);
  AVCodecContext& codec = *(state.codec = avcodec_alloc_context3(encoder));
  codec.width = state.frame->width = size.width;
  codec.height = state.frame->height = size.height;
  state.frame->format = codec.pix_fmt = AV_PIX_FMT_YUV420P;
  codec.time_base = av_inv_q(codec.framerate = av_d2q(fps, 60'000));
  codec.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  codec.thread_count = 0;
  av_opt_set(codec.priv_data, "preset", "veryfast", 0);
  state.check(avcodec_open2(&codec, encoder, nullptr));
  AVStream& stream = *avformat_new_stream(state.format, nullptr);
  stream.time_base = codec.time_base;
  state.check(avcodec_parameters_from_context(stream.codecpar, &codec));
  state.check(avio_open(&state.format->pb, ("file:" + file.string()).c_str(), AVIO_FLAG_WRITE));
  state.check(avformat_write_header(state.format, nullptr));
  state.check(av_frame_get_buffer(state.frame, 0));
  state.frame->pts = 0;
  state.converter = sws_getContext(size.width, size.height, AV_PIX_FMT_BGR24, size.width, size.height,
                                   codec.pix_fmt, SWS_BILINEAR, nullptr, nullptr, nullptr);
}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const cv::Mat& image) {
  AVFrame& frame = *state_->frame;
  CV_Assert(image.type() == CV_8UC3 && image.cols == frame.width && image.rows == frame.height);
  state_->check(av_frame_make_writable(&frame));
  const std::array<const uint8_t*, 4> planes = {image.data};
  const std::array<int, 4> strides = {static_cast<int>(image.step)};
  sws_scale(state_->converter, planes.data(), strides.data(), 0, image.rows, frame.data, frame.linesize);
  state_->encode(&frame);
  ++frame.pts;
}

void VideoWriter::finish() {
  state_->encode(nullptr);
  state_->check(av_write_trailer(state_->format));
  state_->check(avio_closep(&state_->format->pb));
}

}  // namespace fanpose
