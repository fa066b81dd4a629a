#pragma once

#include <span>
#include <vector>

#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/geometry/point_quadric.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// One joint's observations and its estimated path through the frames of a track.
struct JointTrack {
  std::vector<Vector3d> path_mm;
  std::vector<PointQuadric> priors;  ///< from the exemplar poses
  std::vector<JointStatus> status;
  std::vector<WeightedRay> rays;
  std::vector<size_t> ray_starts = {0};  ///< the first ray of each frame, and the end

  /// Collects the rays and sets the status. The joint is seen if two reliable views select it. It is inferred
  /// if it has any ray, or lies between two such frames at most `max_gap_seconds` apart.
  JointTrack(std::span<PersonEstimate* const> people, std::span<const double> timestamps_seconds, int joint,
             std::span<const Camera> cameras_mm, double max_gap_seconds);

  [[nodiscard]] std::span<const WeightedRay> get_rays(size_t frame) const {
    return std::span(rays).subspan(ray_starts[frame], ray_starts[frame + 1] - ray_starts[frame]);
  }

  /// Adds the rays of `frame` to `quadric`, each weighted by `precision` and by `loss` at the current path.
  void add_ray_terms(size_t frame, const CauchyLoss& loss, double precision, PointQuadric& quadric) const {
    for (const auto& [ray, weight] : get_rays(frame))
      quadric += PointQuadric(
          ray, precision * weight * loss.compute_weight(ray.compute_squared_distance(path_mm[frame])));
  }
};

}  // namespace fanpose
