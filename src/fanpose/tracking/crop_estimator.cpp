#include "fanpose/tracking/crop_estimator.h"

#include "fanpose/detection/color_sampling.h"
#include "fanpose/detection/crop.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

/// Runs the detector on each view whose crop differs from that of `body` by more than `tolerance`. Returns
/// whether there was any.
bool update_stale_views(const MultiViewFrame& frame, const BodyHypothesis& body, double tolerance,
                        std::span<const Camera> cameras, const PartDetector& detector,
                        std::vector<ViewObservation>& views) {
  std::vector<std::pair<size_t, Crop>> stale_views;
  for (size_t view = 0; view < views.size(); ++view) {
    const std::optional<Crop> crop =
        frame.views[view].image.empty() ? std::nullopt : compute_crop(body, cameras[view]);
    const std::optional<Crop>& previous = views[view].crop;
    if (crop && (!previous || compute_crop_change(*previous, *crop) > tolerance))
      stale_views.emplace_back(view, *crop);
  }
  parallel_for(stale_views.size(), [&](size_t index) {
    const auto& [view, crop] = stale_views[index];
    views[view] = detector.observe_crop(frame.views[view], crop, [&](const Vector2d& pixel) {
      return cameras[view].ray_through(pixel).has_value();
    });
  });
  return !stale_views.empty();
}

}  // namespace

std::optional<PersonEstimate> CropEstimator::estimate(const MultiViewFrame& frame, BodyHypothesis body,
                                                      HypothesisOrigin origin) const {
  const Skeleton& skeleton = estimator.get_skeleton();
  const double tolerance = options.crop_tolerance / (origin == HypothesisOrigin::kSearch ? 3 : 1);
  std::vector<ViewObservation> views = frame.make_empty_observations(skeleton.size());
  std::optional<PersonEstimate> person;
  for (int pass = 0; pass < options.max_crop_passes; ++pass) {
    const bool has_changed =
        update_stale_views(frame, body, tolerance, estimator.get_cameras(), detector, views);
    if (!has_changed) break;
    person = estimator.estimate({views, body});
    // Better crops may still raise the support, so the limit is halved until the last pass.
    if (!person || person->support < options.min_support / 2) return std::nullopt;
    body = person->fit_body(skeleton);
  }
  if (!person || person->support < options.min_support) return std::nullopt;
  person->colors = compute_color_descriptor(person->views, frame.views, skeleton);
  return person;
}

}  // namespace fanpose
