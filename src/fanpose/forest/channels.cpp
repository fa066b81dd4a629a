#include "fanpose/forest/channels.h"

#include <vector>

#include <opencv2/imgproc.hpp>

namespace fanpose::forest {
namespace {

/// Relative to the strength round about, so that light matters little.
std::vector<cv::Mat> gradient_planes(const cv::Mat& grey, cv::Size cells) {
  constexpr double kFlatStrength = 24;
  constexpr double kGain = 90;
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Mat1f strength;
  cv::Sobel(grey, across, CV_32F, 1, 0);
  cv::Sobel(grey, down, CV_32F, 0, 1);
  cv::magnitude(across, down, strength);
  // The cosine and the sine of twice the angle, which do not tell dark on light from light on dark.
  const cv::Mat1f divisor(strength + 1e-3);
  const cv::Mat1f straight((across - down).mul(across + down) / divisor);
  const cv::Mat1f slanted(across.mul(down, 2) / divisor);
  std::vector<cv::Mat> planes = {strength, cv::max(straight, 0), cv::max(-straight, 0), cv::max(slanted, 0),
                                 cv::max(-slanted, 0)};
  for (cv::Mat& plane : planes) cv::resize(plane, plane, cells, 0, 0, cv::INTER_AREA);
  cv::Mat usual;
  cv::blur(planes[0], usual, {9, 9});
  usual += kFlatStrength;
  for (cv::Mat& plane : planes) cv::Mat(plane / usual).convertTo(plane, CV_8U, kGain);
  return planes;
}

}  // namespace

cv::Mat channels_of(const cv::Mat& picture) {
  const cv::Size cells = picture.size() / kCellPx;
  cv::Mat small;
  cv::resize(picture, small, cells, 0, 0, cv::INTER_AREA);
  cv::cvtColor(small, small, cv::COLOR_BGR2YCrCb);
  std::vector<cv::Mat> planes;
  cv::split(small, planes);
  cv::Mat grey;
  cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  for (const cv::Mat& plane : gradient_planes(grey, cells)) {
    planes.emplace_back();
    cv::GaussianBlur(plane, planes.back(), {3, 3}, 0);
  }
  planes.resize(kChannels);
  for (int plane = 0; plane < kChannels / 2; ++plane)
    cv::blur(planes[plane], planes[kChannels / 2 + plane], {5, 5});
  cv::Mat channels;
  cv::merge(planes, channels);
  return channels;
}

}  // namespace fanpose::forest
