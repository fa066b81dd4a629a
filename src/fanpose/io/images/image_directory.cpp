#include <set>

#include "fanpose/base/error.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/images/image_source.h"
#include "fanpose/io/sources/numbered_files.h"

namespace fanpose {
namespace {

class ImageDirectory : public ImageSource {
 public:
  explicit ImageDirectory(std::span<const fs::path> files) : files_(files) {}

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const override { return files_.get_frames(); }
  [[nodiscard]] std::unique_ptr<ImageReader> make_reader() const override {
    return std::make_unique<Reader>(files_);
  }

 private:
  class Reader : public ImageReader {
   public:
    explicit Reader(const NumberedFiles& files) : files_(files) {}
    cv::Mat read(FrameNumber frame) override { return read_image(files_.get_path(frame)); }

   private:
    const NumberedFiles& files_;
  };

  NumberedFiles files_;
};

}  // namespace

std::unique_ptr<ImageSource> open_image_directory(const fs::path& directory) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : list_folder(directory)) {
    if (is_image_file(entry.path())) files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(directory, "has no image files");
  return std::make_unique<ImageDirectory>(files);
}

bool is_image_file(const fs::path& file) {
  static const std::set<std::string> extensions = {".bmp", ".jpeg", ".jpg",  ".pgm", ".png",
                                                   ".ppm", ".tif",  ".tiff", ".webp"};
  return extensions.contains(extension_of(file));
}

}  // namespace fanpose
