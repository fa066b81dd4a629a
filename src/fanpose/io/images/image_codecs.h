#pragma once

#include <opencv2/imgcodecs.hpp>

namespace fanpose {

/// OpenCV's codecs bring over a hundred libraries, which take longer to load than keypoints take to solve. So
/// they are a module.
struct ImageCodecs {
  cv::Mat (*decode)(cv::InputArray bytes, int flags);
  decltype(&cv::imencode) encode;
};

}  // namespace fanpose
