#include "fanpose/io/images/image_files.h"

#include "fanpose/base/error.h"
#include "fanpose/base/installation.h"
#include "fanpose/io/images/image_codecs.h"

namespace fanpose {
namespace {

const ImageCodecs& load_codecs() {
  static const void* const loaded =
      load_symbol(library_folder() / "libfanpose_image_codecs.so", "fanpose_image_codecs");
  return *static_cast<const ImageCodecs*>(loaded);
}

/// OpenCV fills in the missing part of a JPEG without a word.
bool is_truncated_jpeg(std::string_view bytes) {
  if (!bytes.starts_with("\xFF\xD8")) return false;
  // The segments before the picture may hold a thumbnail, with an end mark of its own.
  size_t position = 2;
  const auto byte = [&](size_t offset) { return static_cast<uint8_t>(bytes[position + offset]); };
  while (position + 4 <= bytes.size() && byte(0) == 0xFF && byte(1) != 0xDA && byte(1) != 0xFF)
    position += 2 + (byte(2) << 8 | byte(3));
  return bytes.find("\xFF\xD9", position) == std::string_view::npos;
}

}  // namespace

cv::Mat read_image(const fs::path& file) {
  constexpr uintmax_t kMaxImageFileBytes = 512 << 20;
  std::string bytes = read_bytes(file, kMaxImageFileBytes);
  cv::Mat image;
  try {
    image = load_codecs().decode(cv::Mat(1, static_cast<int>(bytes.size()), CV_8U, bytes.data()),
                                 cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH);
  } catch (const cv::Exception&) {
    image.release();
  }
  if (image.empty() || is_truncated_jpeg(bytes)) throw InputError(file, "is damaged or not an image");
  // Machine-vision cameras save 10 or 12 bits in 16, which would be almost black at the full range.
  if (image.depth() != CV_8U) cv::normalize(image, image, 255, 0, cv::NORM_INF, CV_8U);
  return image;
}

void write_image(const fs::path& file, const cv::Mat& image, int jpeg_quality) {
  std::vector<uchar> bytes;
  load_codecs().encode(file.extension().string(), image, bytes, {cv::IMWRITE_JPEG_QUALITY, jpeg_quality});
  write_bytes(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace fanpose
