#include "fanpose/calibration/unexplained_faults.h"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "fanpose/base/median.h"
#include "fanpose/body/pose_2d.h"

namespace fanpose {
namespace {

/// Returns the highest of the views' errors in each frame that has one.
std::vector<double> list_frame_errors(const RigResiduals& residuals) {
  std::vector<double> errors;
  for (const RigResiduals::Frame& frame : residuals.get_frames()) {
    if (const std::optional<double> error = std::ranges::max(frame.view_errors)) errors.push_back(*error);
  }
  return errors;
}

/// Removes the views whose poses all look like false detections.
DetectionSample select_plausible_views(DetectionSample sample, const Skeleton& skeleton) {
  const auto is_plausible = [&](const Pose2D& pose) {
    return estimate_stature_px(pose, skeleton) &&
           compute_bone_length_excess(pose, skeleton) < kMaxBoneLengthExcess;
  };
  for (auto& views : sample) {
    for (const std::vector<Pose2D>*& poses : views) {
      if (poses != nullptr && std::ranges::none_of(*poses, is_plausible)) poses = nullptr;
    }
  }
  return sample;
}

}  // namespace

std::optional<RigFault> find_inconsistent_view(const DetectionSample& sample, std::span<const Camera> cameras,
                                               const Skeleton& skeleton, const ConsistencyOptions& options) {
  const DetectionSample plausible = select_plausible_views(sample, skeleton);
  const auto compute_error = [&](const DetectionSample& frames, double fraction) {
    std::vector<double> errors = list_frame_errors(RigResiduals(frames, cameras, skeleton));
    return errors.size() >= options.min_frame_count ? quantile(std::move(errors), fraction) : std::nullopt;
  };
  constexpr std::string_view kCauses =
      "the file may be of another take, mirrored or cropped, or the calibration of another session";

  std::optional<RigFault> best;
  std::vector<size_t> disagreeing_views;
  for (size_t view = 0; view < cameras.size(); ++view) {
    DetectionSample frames = plausible;
    std::erase_if(frames, [&](const auto& views) { return views[view] == nullptr; });
    const std::optional<double> before = compute_error(frames, options.error_quantile);
    if (!before || *before < options.min_error_statures) continue;
    disagreeing_views.push_back(view);
    for (auto& views : frames) views[view] = nullptr;
    const std::optional<double> after = compute_error(frames, 0.5);
    if (after && *after < options.max_remaining_fraction * *before &&
        (!best || *after < best->error_after_statures))
      best = {RigFault::Kind::kInconsistent,
              {view},
              fmt::format("camera {} never agrees with the others: {}", cameras[view].name, kCauses),
              "check its file, or exclude it with --cameras",
              *before,
              *after};
  }
  if (best || disagreeing_views.size() < cameras.size()) return best;
  const double error = compute_error(plausible, options.error_quantile).value();
  if (error < options.min_rig_error_statures) return std::nullopt;
  return RigFault{RigFault::Kind::kInconsistent,
                  disagreeing_views,
                  fmt::format("the cameras never agree on a pose: {}", kCauses),
                  "check the files and the calibration",
                  error,
                  error};
}

std::optional<FrameRange> find_frames_with_higher_error(const DetectionsByView& detections,
                                                        std::span<const Camera> cameras,
                                                        const Skeleton& skeleton,
                                                        const ConsistencyOptions& options) {
  struct FrameError {
    FrameNumber frame = 0;
    double error = 0;
  };
  const auto measure_frames = [&](const FrameRange& range) {
    std::vector<FrameNumber> frames;
    const RigResiduals residuals(sample_detections(detections, std::vector<FrameNumber>(cameras.size()),
                                                   options.change_sample_count, range, &frames),
                                 cameras, skeleton);
    std::vector<FrameError> errors;
    for (const auto& [frame, entry] : std::views::zip(frames, residuals.get_frames())) {
      if (const std::optional<double> error = std::ranges::max(entry.view_errors))
        errors.push_back({frame, *error});
    }
    return errors;
  };
  // Returns the number of frames before the split that best separates the errors on the two sides of
  // `threshold`.
  const auto find_split = [](std::span<const FrameError> errors, double threshold, bool rises) {
    size_t best_count = 0;
    int best_score = 0;
    int score = 0;
    for (size_t index = 0; index < errors.size(); ++index) {
      score += (errors[index].error < threshold) == rises ? 1 : -1;
      if (score > best_score) std::tie(best_score, best_count) = std::pair(score, index + 1);
    }
    return best_count;
  };

  std::vector<FrameError> errors = measure_frames({});
  const auto compute_quantile = [](std::span<const FrameError> side, double fraction) {
    return quantile(side | std::views::transform(&FrameError::error) | std::ranges::to<std::vector>(),
                    fraction)
        .value();
  };
  double best_ratio = options.min_change_ratio;
  std::optional<std::pair<double, bool>> change;  // the threshold, and whether the error rises
  for (size_t count = options.min_frame_count; count + options.min_frame_count <= errors.size(); ++count) {
    const std::array<std::span<const FrameError>, 2> sides = {std::span(errors).first(count),
                                                              std::span(errors).subspan(count)};
    for (const bool rises : {true, false}) {
      const double low = compute_quantile(sides[rises ? 0 : 1], 1 - options.change_quantile);
      const double high = compute_quantile(sides[rises ? 1 : 0], options.change_quantile);
      if (high <= best_ratio * low) continue;
      best_ratio = high / low;
      change = {std::sqrt(low * high), rises};
    }
  }
  if (!change) return std::nullopt;

  const auto [threshold, rises] = *change;
  size_t count = std::clamp<size_t>(find_split(errors, threshold, rises), 1, errors.size() - 1);
  errors = measure_frames({errors[count - 1].frame, errors[count].frame});
  count = std::clamp<size_t>(find_split(errors, threshold, rises), 1, errors.size() - 1);
  FrameRange range;
  (rises ? range.first : range.last) = errors[rises ? count : count - 1].frame;
  return range;
}

}  // namespace fanpose
