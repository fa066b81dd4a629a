#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <span>

#include "fanpose/geometry/cauchy_loss.h"
#include "fanpose/geometry/ray.h"

namespace fanpose {

/// The defaults give the weighted least-squares point. Lengths are in the rays' unit.
struct TriangulationOptions {
  /// If set, RANSAC over all pairs of rays first discards those farther than this from the best pair's point.
  std::optional<double> max_inlier_distance;
  /// If set, it is minimized by iteratively reweighted least squares.
  std::optional<CauchyLoss> loss;
  int reweighting_count = 5;
  /// False also accepts a point behind a camera, which a wrong calibration can produce.
  bool requires_positive_depth = true;
};

enum class TriangulationFailure : uint8_t { kTooFewRays, kParallelRays, kBehindCamera };

/// Minimizes the distances to the rays in the world rather than in pixels, because a part detector's error is
/// proportional to the body's size in every view.
std::expected<Vector3d, TriangulationFailure> triangulate_point(std::span<const WeightedRay> rays,
                                                                const TriangulationOptions& options = {});

/// Discards the reason for a failure.
inline std::optional<Vector3d> to_optional(const std::expected<Vector3d, TriangulationFailure>& point) {
  return point ? std::optional(*point) : std::nullopt;
}

}  // namespace fanpose
