#include "fanpose/association/detection_matching.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "fanpose/geometry/triangulation.h"

namespace fanpose {
namespace {

struct DetectionRays {
  Ray pelvis;
  Ray top;
  double score = 0;

  /// Returns the body that this detection implies if its pelvis is at `centre`.
  [[nodiscard]] BodyHypothesis back_project(const Vector3d& centre) const {
    const Vector3d to_top = top.find_nearest_point(centre) - pelvis.find_nearest_point(centre);
    return {centre, to_top.normalized(), to_top.norm() / kEnclosingRadius};
  }

  /// Returns a value from 0 to 1.
  [[nodiscard]] double compute_agreement(const BodyHypothesis& body,
                                         const DetectionMatchingOptions& options) const {
    const BodyHypothesis implied = back_project(body.centre);
    const double rotation =
        (implied.up - BodyPlane(body, pelvis.origin).up()).norm() / options.up_deviation_radians;
    return compute_body_agreement(pelvis, implied.stature, body.centre, body.stature, options.deviations) *
           std::exp(-rotation * rotation / 2);
  }
};

std::optional<BodyHypothesis> triangulate_body(const DetectionRays& first, const DetectionRays& second,
                                               const DetectionMatchingOptions& options) {
  const auto centre = triangulate_point(std::array{WeightedRay{first.pelvis}, WeightedRay{second.pelvis}});
  if (!centre) return std::nullopt;
  const BodyHypothesis first_body = first.back_project(*centre);
  const BodyHypothesis second_body = second.back_project(*centre);
  const BodyHypothesis body{*centre, (first_body.up + second_body.up).normalized(),
                            std::sqrt(first_body.stature * second_body.stature)};
  const double agreement = first.compute_agreement(body, options) * second.compute_agreement(body, options);
  return agreement >= options.min_pair_agreement ? std::optional(body) : std::nullopt;
}

/// Sums, over the views, the score times the agreement of the best detection.
double compute_detection_support(const BodyHypothesis& body,
                                 std::span<const std::vector<DetectionRays>> views,
                                 const DetectionMatchingOptions& options) {
  double sum = 0;
  for (const std::vector<DetectionRays>& view : views) {
    double best = 0;
    for (const DetectionRays& detection : view)
      best = std::max(best, detection.score * detection.compute_agreement(body, options));
    sum += best;
  }
  return sum;
}

}  // namespace

bool is_same_body(const BodyHypothesis& first, const BodyHypothesis& second) {
  constexpr double kMaxDistanceStatures = 0.15;
  constexpr double kMinUpCosine = 0.7;
  constexpr double kMaxScaleResidual = 0.4;
  return (first.centre - second.centre).norm() <
             kMaxDistanceStatures * std::max(first.stature, second.stature) &&
         first.up.dot(second.up) > kMinUpCosine &&
         std::abs(compute_scale_residual(first.stature, second.stature)) < kMaxScaleResidual;
}

std::vector<BodyHypothesis> match_detections(std::span<const std::vector<PersonDetection>> detections,
                                             std::span<const Camera> cameras,
                                             const DetectionMatchingOptions& options) {
  std::vector<std::vector<DetectionRays>> views(cameras.size());
  for (size_t view = 0; view < cameras.size(); ++view) {
    for (const PersonDetection& detection : detections[view]) {
      const std::optional<Ray> pelvis = cameras[view].ray_through(detection.pelvis);
      const std::optional<Ray> top = cameras[view].ray_through(detection.top);
      if (pelvis && top && views[view].size() < options.max_detections_per_view)
        views[view].push_back({*pelvis, *top, detection.score});
    }
  }

  std::vector<std::pair<double, BodyHypothesis>> ranked;
  for (size_t second_view = 1; second_view < views.size(); ++second_view) {
    for (size_t first_view = 0; first_view < second_view; ++first_view) {
      for (const DetectionRays& first : views[first_view]) {
        for (const DetectionRays& second : views[second_view]) {
          if (const std::optional<BodyHypothesis> body = triangulate_body(first, second, options))
            ranked.emplace_back(compute_detection_support(*body, views, options), *body);
        }
      }
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, BodyHypothesis>::first);

  std::vector<BodyHypothesis> distinct;
  for (const auto& [support, body] : ranked) {
    if (std::ranges::none_of(distinct,
                             [&](const BodyHypothesis& better) { return is_same_body(better, body); }))
      distinct.push_back(body);
  }
  return distinct;
}

}  // namespace fanpose
