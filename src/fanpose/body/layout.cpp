#include "fanpose/body/layout.h"

#include <algorithm>
#include <span>

namespace fanpose {
namespace {

double interpolate(std::span<const double> values, double index) {
  const size_t lower = std::min(static_cast<size_t>(index), values.size() - 2);
  return values[lower] + (index - static_cast<double>(lower)) * (values[lower + 1] - values[lower]);
}

PairLayout layout_of_bone(double length) {
  constexpr double kMaxCost = 4.6;
  PairLayout pair;
  for (int bin = 0; bin < PairLayout::kLengthBins; ++bin) {
    const double excess = PairLayout::kMaxLength * bin / (PairLayout::kLengthBins - 1) - 1.2 * length;
    pair.length_costs[bin] = std::clamp(excess / 0.1, 0.0, 1.0) * kMaxCost;
  }
  return pair;
}

}  // namespace

PairwiseJointPrior PairwiseJointPrior::adapted_to(const Skeleton& skeleton) const {
  const auto index_of = [&](int joint) {
    return static_cast<int>(std::ranges::find(joints, skeleton.joints[joint].name) - joints.begin());
  };
  PairwiseJointPrior adapted{skeleton.names()};
  for (int later = 1; later < skeleton.size(); ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      const int first = index_of(earlier);
      const int second = index_of(later);
      PairLayout& pair = adapted.pairs.emplace_back();
      if (std::max(first, second) < std::ssize(joints)) {
        pair = pairs[pair_index(std::min(first, second), std::max(first, second))];
        if (first > second) std::ranges::reverse(pair.direction_costs);
      } else if (skeleton.joints[later].parent == earlier) {
        pair = layout_of_bone(skeleton.joints[later].bone_length);
      }
    }
  }
  return adapted;
}

double PairLayout::length_bin(const Vector2d& offset) {
  return std::min(offset.norm() / kMaxLength, 1.0) * (kLengthBins - 1);
}

double PairLayout::direction_bin(const Vector2d& offset) {
  // Rises from straight up to straight down almost as the angle does, without the arc tangent.
  const double extent = offset.lpNorm<1>();
  return (extent > 0 ? 1 - offset.y() / extent : 1) / 2 * (kDirectionBins - 1);
}

double PairLayout::cost(const Vector2d& offset) const {
  return interpolate(length_costs, length_bin(offset)) + interpolate(direction_costs, direction_bin(offset));
}

}  // namespace fanpose
