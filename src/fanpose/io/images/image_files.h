#pragma once

#include <opencv2/core/mat.hpp>

#include "fanpose/base/files.h"

namespace fanpose {

/// 8-bit BGR, whatever the file holds. Throws InputError if it is not an image.
cv::Mat read_image(const fs::path& file);

/// In the format that the extension names.
void write_image(const fs::path& file, const cv::Mat& image, int jpeg_quality = 95);

}  // namespace fanpose
