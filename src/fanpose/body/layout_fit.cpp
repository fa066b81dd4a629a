#include "fanpose/body/layout_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Geometry>

#include "fanpose/base/random.h"
#include "fanpose/body/body_hypothesis.h"

namespace fanpose {
namespace {

constexpr int kViewsOfEachClip = 4000;
/// Detections and placements are rough, in statures; the fit must not be sharper than they are.
constexpr double kJointJitter = 0.03;
constexpr double kStatureJitter = 0.1;
constexpr double kUpJitter = 0.15;
/// No layout costs more than the logarithm of this: people do things that the clips do not show.
constexpr double kMaxOdds = 100;

Vector3d random_vector(Random& random, double extent) {
  Vector3d vector;
  for (double& coordinate : vector) coordinate = random.uniform(-extent, extent);
  return vector;
}

/// The joints in the BodyPlane of an eye that stands anywhere from a little below the body to high above.
std::vector<Vector2d> random_view(const Pose& pose, const Skeleton& skeleton, Random& random) {
  BodyHypothesis body = fit_body_hypothesis(pose, skeleton).value();
  const double bearing = random.uniform(0, 2 * std::numbers::pi);
  const Vector3d level = Eigen::AngleAxisd(bearing, body.up) * body.up.unitOrthogonal();
  const Vector3d direction = (level + std::tan(random.uniform(-0.35, 1.05)) * body.up).normalized();
  const Vector3d eye = body.centre + random.uniform(1.5, 5) * body.stature * direction;
  body.up = (body.up + random_vector(random, kUpJitter)).normalized();
  body.stature *= 1 + random.uniform(-kStatureJitter, kStatureJitter);

  const BodyPlane plane(body, eye);
  const bool is_mirrored = random.index(2) == 1;
  std::vector<Vector2d> points;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const Vector3d point = pose[is_mirrored ? skeleton.mirror(joint) : joint].value() +
                           random_vector(random, kJointJitter * body.stature);
    points.push_back(plane.locate({eye, (point - eye).normalized()}));
  }
  return points;
}

void count_in(std::span<double> histogram, double bin) {
  const size_t lower = std::min(static_cast<size_t>(bin), histogram.size() - 2);
  histogram[lower] += static_cast<double>(lower + 1) - bin;
  histogram[lower + 1] += bin - static_cast<double>(lower);
}

void counts_to_costs(std::span<double> histogram) {
  // The two end bins collect from one side only.
  histogram.front() *= 2;
  histogram.back() *= 2;
  const double most = std::ranges::max(histogram);
  for (double& bin : histogram) bin = std::log(kMaxOdds / (1 + (kMaxOdds - 1) * bin / most));
}

}  // namespace

PairwiseJointPrior fit_layout(std::span<const std::vector<Pose>> clips, const Skeleton& skeleton) {
  Random random(1);
  std::vector<std::vector<Vector2d>> views;
  for (const std::vector<Pose>& clip : clips) {
    for (size_t view = 0; view < kViewsOfEachClip; ++view) {
      views.push_back(random_view(clip[view * clip.size() / kViewsOfEachClip], skeleton, random));
    }
  }

  PairwiseJointPrior prior{skeleton.names()};
  for (int later = 1; later < skeleton.size(); ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      PairLayout& pair = prior.pairs.emplace_back();
      for (const std::vector<Vector2d>& points : views) {
        count_in(pair.length_costs, PairLayout::length_bin(points[later] - points[earlier]));
        count_in(pair.direction_costs, PairLayout::direction_bin(points[later] - points[earlier]));
      }
      counts_to_costs(pair.length_costs);
      counts_to_costs(pair.direction_costs);
    }
  }
  return prior;
}

}  // namespace fanpose
