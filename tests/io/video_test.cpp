#include "fanpose/base/text.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/images/image_source.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

struct Encoding {
  std::string file;
  std::string options;
  std::string copy_options;  ///< for a second pass that keeps the pictures; before "-i" and after
};

std::ostream& operator<<(std::ostream& stream, const Encoding& encoding) { return stream << encoding.file; }

class Video : public ::testing::TestWithParam<Encoding> {
 protected:
  void ffmpeg(const std::string& options, const fs::path& input, const fs::path& output) {
    std::vector<std::string> arguments = {"ffmpeg", "-loglevel", "error"};
    for (const std::string_view word : split_words(options))
      arguments.emplace_back(word == "INPUT" ? input.string() : word);
    arguments.push_back(output);
    const Outcome outcome = run(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  ScratchFolder folder_;
};

TEST_P(Video, GivesTheFramesThatFfmpegShowsInAnyOrder) {
  fs::path file = folder_ / GetParam().file;
  ffmpeg("-f lavfi -i testsrc2=size=160x96:rate=30:duration=2 -g 12 " + GetParam().options, {}, file);
  if (!GetParam().copy_options.empty()) {
    const fs::path original = std::exchange(file, folder_ / ("copy:" + GetParam().file));
    ffmpeg(GetParam().copy_options + " -c copy", original, file);
  }
  fs::create_directory(folder_ / "shown");
  ffmpeg("-i INPUT -vsync passthrough -start_number 0", file, folder_ / "shown/%d.bmp");

  const auto shown = open_image_directory(folder_ / "shown");
  const auto video = open_video(file);
  ASSERT_EQ(video->get_frames(), shown->get_frames());
  const auto reader = video->make_reader();
  for (const FrameNumber frame :
       std::vector<FrameNumber>{37, 38, 5, 0, 1, 11, 12, 23, 25, 24, video->get_frames().back()}) {
    const cv::Mat expected = shown->make_reader()->read(frame);
    const cv::Mat image = reader->read(frame);
    ASSERT_EQ(image.size(), expected.size());
    EXPECT_LT(cv::norm(image, expected, cv::NORM_L1) / static_cast<double>(image.total()), 1.5) << frame;
  }
}

TEST_F(Video, ThatWasCutShortKeepsTheNumbersOfItsFirstFrames) {
  ffmpeg("-f lavfi -i testsrc2=size=160x96:rate=30:duration=2 -bf 3 -movflags faststart", {},
         folder_ / "whole.mp4");
  const std::string bytes = contents(folder_ / "whole.mp4");
  const auto whole = open_video(folder_ / "whole.mp4");
  for (size_t length = bytes.size() / 2; length < bytes.size() * 3 / 4; length += 701) {
    const auto cut = open_video(folder_.write("cut.mp4", bytes.substr(0, length)));
    ASSERT_GT(cut->get_frames().size(), 15);
    const FrameNumber last = cut->get_frames().back();
    EXPECT_EQ(cv::norm(cut->make_reader()->read(last), whole->make_reader()->read(last)), 0) << length;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Formats, Video,
    ::testing::Values(Encoding{"b_frames.mp4", "-bf 3"},
                      Encoding{"open_gop.mkv", "-bf 3 -x264-params open-gop=1"},
                      Encoding{"varying_rate.mov", "-vf setpts=N*N/600/TB+N/30/TB -vsync vfr"},
                      Encoding{"trimmed.mp4", "-bf 3", "-ss 0.25 -i INPUT"},
                      Encoding{"turned.mp4", "", "-i INPUT -metadata:s:v rotate=90"},
                      Encoding{"xvid.avi", "-c:v mpeg4 -bf 2"}, Encoding{"h264.avi", "-c:v libx264 -bf 2"},
                      Encoding{"grey.avi", "-c:v ffv1 -pix_fmt gray"}, Encoding{"camcorder.mts", "-bf 2"}),
    [](const auto& test) { return fs::path(test.param.file).stem().string(); });

}  // namespace
}  // namespace fanpose::test
