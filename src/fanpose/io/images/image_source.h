#pragma once

#include <memory>
#include <optional>

#include <opencv2/core/mat.hpp>

#include "fanpose/base/files.h"
#include "fanpose/io/sources/frame_source.h"

namespace fanpose {

/// Decodes one camera's frames, fastest in increasing order. It is for one thread at a time.
class ImageReader {
 public:
  virtual ~ImageReader() = default;

  /// Returns 8-bit BGR. The source must have `frame`. Throws InputError if it is damaged.
  virtual cv::Mat read(FrameNumber frame) = 0;
};

/// A video or a directory of images.
class ImageSource : public FrameSource {
 public:
  [[nodiscard]] virtual std::optional<double> get_frame_rate_hz() const { return std::nullopt; }
  /// Returns the clockwise quarter turns that a video's metadata asks for. The frames come rotated by them.
  [[nodiscard]] virtual int get_quarter_turns() const { return 0; }
  /// The reader must not outlive the source.
  [[nodiscard]] virtual std::unique_ptr<ImageReader> make_reader() const = 0;
};

std::unique_ptr<ImageSource> open_image_directory(const fs::path& directory);

/// A frame's number is its index in presentation order, whatever its timestamp.
std::unique_ptr<ImageSource> open_video(const fs::path& file);

/// Opens a directory of images or a video.
inline std::unique_ptr<ImageSource> open_image_source(const fs::path& path) {
  return fs::is_directory(path) ? open_image_directory(path) : open_video(path);
}

bool is_image_file(const fs::path& file);

}  // namespace fanpose
