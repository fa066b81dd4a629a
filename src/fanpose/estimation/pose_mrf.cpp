#include "fanpose/estimation/pose_mrf.h"

#include <cmath>

#include "fanpose/estimation/terms.h"
#include "fanpose/geometry/point_quadric.h"
#include "fanpose/mrf/block_marginals.h"

namespace fanpose {
namespace {

PartNode add_part(mrf::FactorGraph& graph, const PartObservation& part, const Camera& camera,
                  const BodyHypothesis& body, const GraphOptions& options) {
  const BodyPlane plane(body, camera.centre());
  PartNode node{graph.add_variable(static_cast<int>(part.candidates.size()) + 1)};
  std::vector<double> costs;
  costs.reserve(part.candidates.size() + 1);
  node.labels.reserve(part.candidates.size());
  for (const Candidate& candidate : part.candidates) {
    const Ray ray = camera.ray_through(candidate.pixel).value();
    const PointQuadric normalized_ray(
        Ray{(ray.find_nearest_point(body.centre) - body.centre) / body.stature, ray.direction});
    node.labels.push_back(
        {plane.locate(ray), normalized_ray, candidate.cost, candidate.is_mirrored, candidate.limb_costs});
    costs.push_back(candidate.cost);
  }
  costs.push_back(options.unseen_cost);
  graph.add_factor({node.variable}, std::move(costs));
  return node;
}

}  // namespace

void compute_unary_costs(std::span<ViewObservation> views, const GraphOptions& options) {
  for (ViewObservation& view : views) {
    for (PartObservation& part : view.parts) {
      for (Candidate& candidate : part.candidates) {
        candidate.cost =
            candidate.is_synthetic
                ? options.borrowed_cost
                : -std::log(std::max(1e-9, view.reliability_weight * candidate.score + options.score_floor)) +
                      (candidate.is_mirrored ? options.mirrored_cost : 0);
      }
    }
  }
}

PoseMrf build_pose_mrf(std::span<const ViewObservation> views, std::span<const Camera> cameras,
                       const BodyHypothesis& body, const Skeleton& skeleton, const PairwiseJointPrior& prior,
                       const GraphOptions& options) {
  PoseMrf pose_mrf{.fans = mrf::Fans(skeleton.size())};
  pose_mrf.graph.reserve(views.size() * skeleton.size() * (skeleton.size() + views.size() + 1) / 2);
  std::vector<PartNode> nodes;
  nodes.reserve(views.size() * skeleton.size());
  std::vector<std::vector<const PartNode*>> copies(skeleton.size());
  for (size_t view = 0; view < views.size(); ++view) {
    std::vector<const PartNode*> parts;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const PartNode& node = nodes.emplace_back(
          add_part(pose_mrf.graph, views[view].parts[joint], cameras[view], body, options));
      parts.push_back(&node);
      copies[joint].push_back(&node);
      pose_mrf.fans[joint].push_back(node.variable);
    }
    add_view_terms(pose_mrf.graph, parts, skeleton, prior, options);
  }
  for (const std::vector<const PartNode*>& clique : copies) {
    add_epipolar_terms(pose_mrf.graph, clique, options);
    add_triplet_terms(pose_mrf.graph, clique, options);
  }
  return pose_mrf;
}

void apply_labels(std::span<ViewObservation> views, std::span<const int> labels) {
  size_t variable = 0;
  for (ViewObservation& view : views) {
    for (PartObservation& part : view.parts) {
      const int label = labels[variable++];
      part.selected_index = label < std::ssize(part.candidates) ? std::optional(label) : std::nullopt;
    }
  }
}

void compute_marginals(std::span<ViewObservation> views, const PoseMrf& pose_mrf) {
  // Below 1, since the terms are capped and weighted down, and so flatter than real errors.
  constexpr double kTemperature = 0.5;
  mrf::Labels labels;
  for (const ViewObservation& view : views) {
    for (const PartObservation& part : view.parts)
      labels.push_back(part.selected_index.value_or(part.candidates.size()));
  }
  const std::vector<double> marginals =
      mrf::block_marginals(pose_mrf.graph, labels, pose_mrf.fans, kTemperature);
  auto marginal = marginals.begin();
  for (ViewObservation& view : views) {
    for (PartObservation& part : view.parts) {
      for (Candidate& candidate : part.candidates) candidate.marginal = *marginal++;
      ++marginal;  // of "not seen"
    }
  }
}

void select_primary_candidates(std::span<ViewObservation> views) {
  for (ViewObservation& view : views) {
    for (PartObservation& part : view.parts) {
      part.selected_index = part.get_primary() != nullptr ? std::optional(0) : std::nullopt;
    }
  }
}

}  // namespace fanpose
