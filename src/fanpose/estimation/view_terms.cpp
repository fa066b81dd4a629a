#include <algorithm>

#include "fanpose/estimation/terms.h"
#include "fanpose/scene/view_observation.h"

namespace fanpose {

void add_view_terms(mrf::FactorGraph& graph, std::span<const PartNode* const> parts, const Skeleton& skeleton,
                    const PairwiseJointPrior& prior, const GraphOptions& options) {
  // Left and right that lie nearer than this, in statures, explain the same evidence twice.
  constexpr double kSharedDistance = 0.03;
  for (int later = 1; later < skeleton.size(); ++later) {
    const Joint& joint = skeleton.joints[later];
    const int mirror = skeleton.mirror(later);
    for (int earlier = 0; earlier < later; ++earlier) {
      if (parts[earlier]->labels.empty() || parts[later]->labels.empty()) continue;
      const PairLayout& pair = prior.pairs[PairwiseJointPrior::pair_index(earlier, later)];
      const bool is_bone = joint.parent == earlier;
      const bool is_limb = is_bone && skeleton.joints[earlier].side() != Side::kCentre;
      const double weight = is_bone ? options.bone_weight : options.layout_weight;
      // Only unusual offsets have a cost: a reward for usual ones would bias correct limbs towards the
      // training poses.
      const auto cost = [&](const PartLabel& first, const PartLabel& second) {
        const Vector2d offset = second.in_plane - first.in_plane;
        double sum = weight * std::max(0.0, pair.cost(offset) - options.layout_tolerance);
        if (is_limb && first.is_mirrored != second.is_mirrored) sum += options.twisted_limb_cost;
        if (const size_t rank = &first - parts[earlier]->labels.data();
            is_bone && rank < second.limb_costs.size())
          sum += options.limb_weight * Candidate::kLimbCostUnit * second.limb_costs[rank];
        if (earlier == mirror)
          sum += options.shared_peak_cost * std::max(0.0, 1 - offset.norm() / kSharedDistance);
        return sum;
      };
      graph.add_factor({parts[earlier]->variable, parts[later]->variable},
                       build_pair_table(*parts[earlier], *parts[later], 0, cost));
    }
  }
}

}  // namespace fanpose
