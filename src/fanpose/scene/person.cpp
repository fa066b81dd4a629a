#include "fanpose/scene/person.h"

namespace fanpose {

double PersonObservation::get_max_reliability() const {
  double max_weight = 0;
  for (const ViewObservation& view : views)
    max_weight = std::max(max_weight, view.is_empty() ? 0 : view.reliability_weight);
  return max_weight;
}

void PersonEstimate::scale_lengths(double factor) {
  hypothesis.centre *= factor;
  hypothesis.stature *= factor;
  for (std::optional<Vector3d>& point : pose) {
    if (point) *point *= factor;
  }
}

std::optional<double> PersonResult::compute_reprojection_px(std::span<const Camera> cameras_mm, size_t view,
                                                            size_t joint) const {
  const Candidate* selected = views[view].parts[joint].get_selected();
  if (selected == nullptr || status[joint] != JointStatus::kSeen || !pose_mm[joint]) return std::nullopt;
  Vector3d point = *pose_mm[joint];
  if (!offsets_mm.empty() && offsets_mm[joint]) point -= *offsets_mm[joint];
  return cameras_mm[view].project(point).transform(
      [&](const Vector2d& pixel) { return (pixel - selected->pixel).norm(); });
}

}  // namespace fanpose
