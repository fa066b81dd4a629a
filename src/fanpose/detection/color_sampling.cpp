#include "fanpose/detection/color_sampling.h"

#include <algorithm>

namespace fanpose {

ColorDescriptor compute_color_descriptor(std::span<const ViewObservation> views,
                                         std::span<const CameraFrame> frames, const Skeleton& skeleton) {
  constexpr int kSampleCount = 12;
  ColorDescriptor descriptor(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.joints[joint].parent;
    Vector3d sum = Vector3d::Zero();
    int count = 0;
    for (size_t view = 0; parent >= 0 && view < views.size(); ++view) {
      const Candidate* start = views[view].parts[parent].get_selected();
      const Candidate* end = views[view].parts[joint].get_selected();
      if (start == nullptr || end == nullptr) continue;
      const cv::Mat& image = frames[view].image;
      for (int sample = 0; sample < kSampleCount; ++sample, ++count) {
        const Vector2d pixel = start->pixel + (end->pixel - start->pixel) * (sample + 0.5) / kSampleCount;
        const auto& color = image.at<cv::Vec3b>(std::clamp(cvRound(pixel.y()), 0, image.rows - 1),
                                                std::clamp(cvRound(pixel.x()), 0, image.cols - 1));
        sum += Vector3d(color[0], color[1], color[2]) / 255;
      }
    }
    if (count > 0) descriptor[joint] = sum / count;
  }
  return descriptor;
}

}  // namespace fanpose
