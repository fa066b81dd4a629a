#include "fanpose/refinement/shared_detections.h"

#include <cmath>
#include <set>

#include "fanpose/estimation/pose_triangulation.h"

namespace fanpose {
namespace {

/// One person's selection for one joint in one view.
struct DetectionClaim {
  PersonEstimate& person;
  size_t view;
  int joint;

  [[nodiscard]] PartObservation& get_part() const { return person.views[view].parts[joint]; }

  [[nodiscard]] double compute_ray_distance(const Camera& camera) const {
    const std::optional<Vector3d>& point = person.pose[joint];
    return point ? camera.ray_through(get_part().get_selected()->pixel).value().compute_distance(*point)
                 : INFINITY;
  }
};

bool are_same_detection(const DetectionClaim& first, const DetectionClaim& second) {
  // Two crops locate one peak at slightly different pixels.
  constexpr double kToleranceCrops = 0.01;
  const Candidate* first_selected = first.get_part().get_selected();
  const Candidate* second_selected = second.get_part().get_selected();
  if (first_selected == nullptr || second_selected == nullptr) return false;
  const std::optional<Crop>& crop = first.person.views[first.view].crop;
  return (first_selected->pixel - second_selected->pixel).norm() <=
         (crop ? kToleranceCrops * crop->side() : 0);
}

/// Turns the losing side of each shared detection into a synthetic candidate, and adds its person to
/// `changed`.
void revoke_shared_detections(PersonEstimate& first, PersonEstimate& second, const PersonEstimator& estimator,
                              std::set<PersonEstimate*>& changed) {
  const Skeleton& skeleton = estimator.get_skeleton();
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    for (const int second_joint : {joint, skeleton.mirror(joint)}) {
      for (size_t view = 0; view < first.views.size(); ++view) {
        const DetectionClaim first_claim{first, view, joint};
        const DetectionClaim second_claim{second, view, second_joint};
        if (!are_same_detection(first_claim, second_claim)) continue;
        const Camera& camera = estimator.get_cameras()[view];
        const DetectionClaim& loser =
            first_claim.compute_ray_distance(camera) > second_claim.compute_ray_distance(camera)
                ? first_claim
                : second_claim;
        Candidate& candidate = loser.get_part().candidates[loser.get_part().selected_index.value()];
        candidate.is_synthetic = true;
        candidate.cost = estimator.get_options().graph.borrowed_cost;
        changed.insert(&loser.person);
      }
    }
  }
}

}  // namespace

void resolve_shared_detections(std::span<PersonEstimate> people, const PersonEstimator& estimator) {
  // Each round revokes at least one detection, so the loop ends.
  while (true) {
    std::set<PersonEstimate*> changed;
    for (size_t second = 1; second < people.size(); ++second) {
      for (PersonEstimate& first : people.first(second))
        revoke_shared_detections(first, people[second], estimator, changed);
    }
    if (changed.empty()) return;
    for (PersonEstimate* person : changed) {
      estimator.reselect_candidates(*person);
      triangulate_pose(*person, estimator.get_cameras(), estimator.get_options());
    }
  }
}

}  // namespace fanpose
