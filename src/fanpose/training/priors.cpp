#include "fanpose/training/priors.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fanpose/base/error.h"
#include "fanpose/base/median.h"
#include "fanpose/base/sampling.h"
#include "fanpose/body/body_hypothesis.h"
#include "fanpose/body/layout_fit.h"

namespace fanpose {
namespace {

struct Span {
  double length = 0;
  double looseness = INFINITY;
};

Span span_between(std::span<const Pose> poses, size_t first, size_t second) {
  // Among equally rigid pairs the nearer is the bone.
  constexpr double kLengthWeight = 0.03;
  std::vector<double> lengths;
  for (const size_t index : sample_uniform_indices(poses.size(), 300)) {
    if (const Pose& pose = poses[index]; pose[first] && pose[second])
      lengths.push_back((*pose[first] - *pose[second]).norm());
  }
  if (lengths.empty()) return {};
  const double length = median(lengths).value();
  return {length, *quantile(lengths, 0.9) - *quantile(lengths, 0.1) + kLengthWeight * length};
}

/// Prim's algorithm, which lists parents first.
std::vector<std::pair<size_t, size_t>> stiffest_tree(const std::vector<std::vector<Span>>& spans,
                                                     size_t root) {
  std::vector<std::pair<size_t, size_t>> edges = {{root, root}};
  std::vector<size_t> nearest(spans.size(), root);
  std::vector<size_t> rest(spans.size());
  std::iota(rest.begin(), rest.end(), 0);
  std::erase(rest, root);
  while (!rest.empty()) {
    const size_t next =
        std::ranges::min(rest, {}, [&](size_t joint) { return spans[joint][nearest[joint]].looseness; });
    edges.emplace_back(nearest[next], next);
    std::erase(rest, next);
    for (const size_t joint : rest) {
      if (spans[joint][next].looseness < spans[joint][nearest[joint]].looseness) nearest[joint] = next;
    }
  }
  return edges;
}

void mix_in(std::span<double> costs, std::span<const double> others, double share) {
  for (size_t bin = 0; bin < costs.size(); ++bin)
    costs[bin] = -std::log(std::lerp(std::exp(-costs[bin]), std::exp(-others[bin]), share));
}

}  // namespace

Skeleton derive_skeleton(std::span<const std::string> names, std::span<const Pose> poses) {
  std::vector<std::vector<Span>> spans(names.size(), std::vector<Span>(names.size()));
  std::vector<double> reaches(names.size());
  for (size_t first = 0; first < names.size(); ++first) {
    for (size_t second = 0; second < first; ++second) {
      const double length =
          (spans[first][second] = spans[second][first] = span_between(poses, first, second)).length;
      if (length == 0)
        throw InputError(
            fmt::format("the truth never has {} and {} together and apart", names[first], names[second]));
      for (const size_t joint : {first, second}) reaches[joint] = std::max(reaches[joint], length);
    }
  }
  // A joint on the centre line stays itself in a mirror, so it is preferred for the spine.
  const auto penalty_of = [&](size_t joint) { return Joint{names[joint]}.side() == Side::kCentre ? 1 : 100; };
  std::vector<size_t> all(names.size());
  std::iota(all.begin(), all.end(), 0);
  const size_t root =
      std::ranges::min(all, {}, [&](size_t joint) { return reaches[joint] * penalty_of(joint); });
  const size_t top = std::ranges::min(all, {}, [&](size_t joint) {
    return joint == root
               ? INFINITY
               : penalty_of(joint) * spans[root][joint].looseness / std::pow(spans[root][joint].length, 2);
  });

  Skeleton skeleton;
  for (const auto& [parent, joint] : stiffest_tree(spans, root))
    skeleton.joints.push_back({names[joint], joint == root ? -1 : *skeleton.find(names[parent]),
                               spans[parent][joint].length * kEnclosingRadius / reaches[root]});
  skeleton.spine_top = skeleton.find(names[top]).value();
  return skeleton;
}

PairwiseJointPrior learn_layout(std::span<const Pose> truths, const Skeleton& skeleton,
                                const PairwiseJointPrior& shipped, double shipped_share) {
  constexpr size_t kClips = 5;
  std::vector<bool> is_known(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint)
    is_known[joint] =
        2 * std::ranges::count_if(truths, [&](const Pose& pose) { return pose[joint].has_value(); }) >
        std::ssize(truths);
  std::vector<std::vector<Pose>> clips;
  size_t count = 0;
  for (Pose pose : truths) {
    // Their pairs are not used.
    for (int joint = 0; joint < skeleton.size(); ++joint)
      pose[joint] = is_known[joint] ? pose[joint] : pose[skeleton.spine_base];
    if (!std::ranges::all_of(pose, &std::optional<Vector3d>::has_value) ||
        !fit_body_hypothesis(pose, skeleton))
      continue;
    clips.resize(std::min(kClips, count + 1));
    clips[count++ % kClips].push_back(std::move(pose));
  }
  if (clips.empty()) return shipped;

  PairwiseJointPrior layout = fit_layout(clips, skeleton);
  for (int later = 1; later < skeleton.size(); ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      const int pair = PairwiseJointPrior::pair_index(earlier, later);
      const bool is_learned = is_known[earlier] && is_known[later] && is_known[skeleton.mirror(earlier)] &&
                              is_known[skeleton.mirror(later)];
      mix_in(layout.pairs[pair].length_costs, shipped.pairs[pair].length_costs,
             is_learned ? shipped_share : 1);
      mix_in(layout.pairs[pair].direction_costs, shipped.pairs[pair].direction_costs,
             is_learned ? shipped_share : 1);
    }
  }
  return layout;
}

}  // namespace fanpose
