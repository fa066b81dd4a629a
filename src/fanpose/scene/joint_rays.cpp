#include "fanpose/scene/joint_rays.h"

namespace fanpose {

std::vector<WeightedRay> collect_joint_rays(std::span<const ViewObservation> views,
                                            std::span<const Camera> cameras, size_t joint,
                                            const JointRayOptions& options) {
  std::vector<WeightedRay> rays;
  rays.reserve(views.size());
  for (size_t view = 0; view < views.size(); ++view) {
    if (view == options.excluded_view) continue;
    const PartObservation& part = views[view].parts[joint];
    const auto add_ray = [&](const Vector2d& pixel, double score) {
      rays.push_back({cameras[view].ray_through(pixel).value(), score * views[view].reliability_weight});
    };
    if (const Candidate* selected = part.get_selected()) {
      add_ray(selected->pixel, selected->score);
    } else if (part.guess && options.guess_score > 0) {
      add_ray(*part.guess, options.guess_score);
    }
  }
  return rays;
}

}  // namespace fanpose
