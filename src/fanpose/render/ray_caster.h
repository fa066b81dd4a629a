#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/geometry/camera.h"
#include "fanpose/render/shape.h"

namespace fanpose {

/// Renders a fixed camera's view of a fixed room, through its lens, with a figure in it. Z is up, and lengths
/// are millimetres.
class RayCaster {
 public:
  /// Renders the room once. The camera must outlive the caster.
  RayCaster(const Camera& camera, std::span<const Shape> room);

  /// 8-bit BGR, or one channel if `grey`. The figure casts a shadow.
  [[nodiscard]] cv::Mat render(std::span<const Shape> figure, bool grey) const;

 private:
  [[nodiscard]] Ray ray_at(int x, int y) const;
  void paint(std::span<const Shape> shapes, cv::Mat3b& colours, cv::Mat1f& distances) const;
  /// The samples that may show something within the box.
  [[nodiscard]] cv::Rect samples_covering(const Eigen::AlignedBox3d& box) const;

  const Camera& camera_;
  cv::Mat3b colours_;  ///< of the room, at twice the image's size
  cv::Mat1f distances_;
  cv::Mat3f corner_directions_;  ///< at the pixels' corners; a lens is smooth enough to interpolate between
};

}  // namespace fanpose
