#include "fanpose/association/pose_matching.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <span>
#include <tuple>

#include "fanpose/association/residuals.h"
#include "fanpose/base/median.h"
#include "fanpose/body/body_hypothesis.h"
#include "fanpose/geometry/point_quadric.h"
#include "fanpose/geometry/triangulation.h"

namespace fanpose {
namespace {

struct ScoredPose {
  double cost = 0;
  size_t view = 0;
  const PoseRays* pose = nullptr;

  auto operator<=>(const ScoredPose&) const = default;
};

/// A match that is extended one view at a time, with each joint's rays accumulated in a quadric.
class PartialMatch {
 public:
  PartialMatch(const PosesByView& poses, size_t seed_view, const PoseRays& seed,
               const PoseMatchingOptions& options)
      : poses_(poses), seed_(seed), options_(options), match_(poses.size()), quadrics_(seed.rays.size()) {
    add_pose(seed_view, seed);
  }

  [[nodiscard]] const CrossViewMatch& get_match() const { return match_; }

  void add_pose(size_t view, const PoseRays& pose) {
    match_[view] = &pose;
    for (size_t joint = 0; joint < quadrics_.size(); ++joint) {
      if (pose.rays[joint]) quadrics_[joint] += PointQuadric(*pose.rays[joint]);
    }
  }

  /// Returns the acceptable poses of the unmatched views, in order of increasing cost.
  [[nodiscard]] std::vector<ScoredPose> rank_extensions() const {
    std::vector<ScoredPose> extensions;
    for (size_t view = 0; view < match_.size(); ++view) {
      if (match_[view] != nullptr) continue;
      for (const PoseRays& pose : poses_[view]) {
        if (const double cost = compute_cost(pose); cost < options_.max_cost)
          extensions.push_back({cost, view, &pose});
      }
    }
    std::ranges::sort(extensions);
    return extensions;
  }

  /// Adds `first` and then the best remaining poses. Returns the sum of their margins below the cost limit.
  double extend_from(const ScoredPose& first) {
    double margin = 0;
    for (std::vector extensions = {first}; !extensions.empty(); extensions = rank_extensions()) {
      // Three matched views fix the position well enough to accept the others without ranking them again.
      const bool is_constrained = std::ranges::count(match_, nullptr) + 3 <= std::ssize(match_);
      for (const auto& [cost, view, pose] :
           std::span(extensions).first(is_constrained ? extensions.size() : 1)) {
        if (match_[view] != nullptr) continue;
        add_pose(view, *pose);
        margin += options_.max_cost - cost;
      }
    }
    return margin;
  }

 private:
  [[nodiscard]] double compute_cost(const PoseRays& pose) const {
    double residual_sum = 0;
    int joint_count = 0;
    double stature_sum = 0;
    double seed_stature_sum = 0;
    for (size_t joint = 0; joint < quadrics_.size(); ++joint) {
      if (!pose.rays[joint] || !seed_.rays[joint]) continue;
      ++joint_count;
      const std::optional<Vector3d> point =
          (quadrics_[joint] + PointQuadric(*pose.rays[joint])).compute_minimizer();
      if (!point) {
        residual_sum += options_.max_joint_residual;
        continue;
      }
      const double stature = pose.compute_stature(joint, *point);
      const double seed_stature = seed_.compute_stature(joint, *point);
      // Foreshortening only reduces the stature that a view implies.
      const double max_stature = std::max(stature, seed_stature);
      residual_sum += std::min(options_.max_joint_residual,
                               std::max(compute_ray_residual(*pose.rays[joint], *point, max_stature),
                                        compute_ray_residual(*seed_.rays[joint], *point, max_stature)));
      stature_sum += stature;
      seed_stature_sum += seed_stature;
    }
    if (joint_count < PoseRays::kMinJointCount || stature_sum == 0 || seed_stature_sum == 0)
      return PoseRays::kMaxResidual;
    const double scale_residual = std::abs(compute_scale_residual(stature_sum, seed_stature_sum));
    return residual_sum / joint_count +
           options_.scale_weight *
               std::clamp(scale_residual - options_.scale_tolerance, 0.0, options_.max_scale_residual);
  }

  const PosesByView& poses_;
  const PoseRays& seed_;
  const PoseMatchingOptions& options_;
  CrossViewMatch match_;
  std::vector<PointQuadric> quadrics_;
};

/// Returns the matches that grow from a seed and each of its best partners, or else the seed alone. Their
/// scores are their margins.
std::vector<RankedMatch> grow_matches(const PosesByView& poses, size_t seed_view, size_t seed_index,
                                      const PoseMatchingOptions& options) {
  const PartialMatch seed(poses, seed_view, poses[seed_view][seed_index], options);
  const std::vector<ScoredPose> extensions = seed.rank_extensions();
  std::vector<RankedMatch> matches;
  for (const ScoredPose& second :
       std::span(extensions).first(std::min(extensions.size(), options.initial_pair_count))) {
    if (std::ranges::any_of(
            matches, [&](const RankedMatch& known) { return known.match[second.view] == second.pose; }))
      continue;
    PartialMatch match = seed;
    const double margin = match.extend_from(second);
    matches.push_back({seed_view, match.get_match(), margin});
  }
  if (matches.empty()) matches.push_back({seed_view, seed.get_match(), -INFINITY});
  return matches;
}

/// Two people who move alike can satisfy the epipolar constraint, but their triangulation is distorted, and
/// larger or smaller than the others'.
void subtract_shape_costs(std::span<RankedMatch> matches, const Skeleton& skeleton,
                          const PoseMatchingOptions& options) {
  std::vector<std::pair<RankedMatch*, double>> sized_matches;
  std::vector<double> statures;
  for (RankedMatch& ranked : matches) {
    const Pose pose = triangulate_pose_linear(ranked.match, skeleton.size());
    ranked.score -= options.proportion_weight * compute_proportion_error(pose, skeleton);
    if (const std::optional<double> stature = estimate_stature(pose, skeleton); stature > 0)
      sized_matches.emplace_back(&ranked, statures.emplace_back(*stature));
  }
  const std::optional<double> median_stature = median(std::move(statures));
  for (const auto& [ranked, stature] : sized_matches)
    ranked->score -=
        options.stature_weight * std::min(options.max_scale_residual,
                                          std::abs(compute_scale_residual(stature, median_stature.value())));
}

}  // namespace

CrossViewMatch match_across_views(const PosesByView& poses, size_t seed_view, size_t seed_index,
                                  const PoseMatchingOptions& options) {
  return std::ranges::max(grow_matches(poses, seed_view, seed_index, options), {}, &RankedMatch::score).match;
}

std::vector<RankedMatch> rank_matches(const PosesByView& poses, const Skeleton& skeleton,
                                      const PoseMatchingOptions& options) {
  std::vector<RankedMatch> matches;
  std::set<const PoseRays*> verified;
  for (size_t view = 0; view < poses.size(); ++view) {
    for (size_t index = 0; index < poses[view].size(); ++index) {
      if (verified.contains(&poses[view][index])) continue;
      for (RankedMatch& ranked : grow_matches(poses, view, index, options)) {
        const auto partner_count =
            static_cast<double>(std::ssize(poses) - 1 - std::ranges::count(ranked.match, nullptr));
        // Its other poses would give the same match.
        if (partner_count >= 3 && ranked.score > partner_count * options.max_cost / 2)
          verified.insert_range(ranked.match);
        matches.push_back(std::move(ranked));
      }
    }
  }
  if (matches.size() > 1) subtract_shape_costs(matches, skeleton, options);
  std::ranges::stable_sort(matches, std::greater(), &RankedMatch::score);
  return matches;
}

bool share_pose(const CrossViewMatch& first, const CrossViewMatch& second) {
  return std::ranges::any_of(std::views::zip(first, second), [](const auto& pair) {
    return std::get<0>(pair) != nullptr && std::get<0>(pair) == std::get<1>(pair);
  });
}

Pose triangulate_pose_linear(const CrossViewMatch& match, size_t joint_count) {
  Pose pose(joint_count);
  std::vector<WeightedRay> rays;
  rays.reserve(match.size());
  for (size_t joint = 0; joint < joint_count; ++joint) {
    rays.clear();
    for (const PoseRays* view : match) {
      if (view != nullptr && view->rays[joint]) rays.push_back({*view->rays[joint]});
    }
    pose[joint] = to_optional(triangulate_point(rays, {.requires_positive_depth = false}));
  }
  return pose;
}

}  // namespace fanpose
