#include "fanpose/calibration/rig_validation.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/median.h"
#include "fanpose/body/body_hypothesis.h"
#include "fanpose/calibration/systematic_error.h"

namespace fanpose {
namespace {

/// The rig with the corrections that have been accepted so far.
struct RigState {
  DetectionSample sample;
  RigResiduals residuals;
};

/// Finds one fault per round, and continues from the corrected rig.
class RigValidator {
 public:
  RigValidator(const DetectionsByView& detections, const Skeleton& skeleton,
               const RigValidationOptions& options)
      : detections_(detections), skeleton_(skeleton), options_(options) {}

  [[nodiscard]] RigReport validate(std::span<const Camera> cameras) const {
    RigState state = build_state(cameras, std::vector<FrameNumber>(cameras.size()));
    RigReport report = summarize_residuals(state);
    bool is_synchronized = false;
    for (int round = 0; round < options_.max_fault_count && !state.sample.empty(); ++round) {
      std::vector<FaultHypothesis> hypotheses = rank_hypotheses(state);
      if (!is_synchronized) {
        is_synchronized = correct_time_offsets(hypotheses, state, report);
        if (is_synchronized) continue;
      }
      std::optional<FaultHypothesis> accepted = select_hypothesis(std::move(hypotheses), state);
      if (!accepted) break;
      // A correction can be approximate, such as mirroring at an assumed image width.
      const bool is_remainder = accepted->fault.views.size() == 1 && !report.faults.empty() &&
                                report.faults.back().kind == RigFault::Kind::kMirrored &&
                                report.faults.back().views == accepted->fault.views;
      if (!is_remainder) report.faults.push_back(accepted->fault);
      state.residuals = std::move(accepted->residuals);
    }
    if (report.faults.empty() && state.residuals.get_max_error() > options_.consistency.min_error_statures) {
      if (std::optional<RigFault> fault =
              find_inconsistent_view(state.sample, cameras, skeleton_, options_.consistency))
        report.faults.push_back(std::move(*fault));
    }
    report.corrected_cameras = state.residuals.get_cameras();
    return report;
  }

 private:
  [[nodiscard]] RigState build_state(std::span<const Camera> cameras,
                                     std::span<const FrameNumber> frame_offsets) const {
    DetectionSample sample = sample_detections(detections_, frame_offsets, options_.sample_count);
    RigResiduals residuals(sample, cameras, skeleton_);
    return {std::move(sample), std::move(residuals)};
  }

  [[nodiscard]] RigReport summarize_residuals(const RigState& state) const {
    std::vector<double> statures;
    for (const RigResiduals::Frame& frame : state.residuals.get_frames()) {
      if (const std::optional<double> stature = estimate_stature(frame.pose, skeleton_))
        statures.push_back(*stature);
    }
    return {.sample_count = state.sample.size(),
            .view_errors_statures = state.residuals.get_view_errors(),
            .pair_errors = state.residuals.compute_pair_errors(),
            .stature = median(std::move(statures)),
            .has_high_error = state.residuals.get_max_error() > options_.max_sound_error_statures,
            .frame_offsets = std::vector<FrameNumber>(detections_.size())};
  }

  [[nodiscard]] double compute_penalized_error(const FaultHypothesis& hypothesis) const {
    return hypothesis.residuals.compute_mean_error() *
           (hypothesis.fault.kind == RigFault::Kind::kMoved ? options_.moved_camera_penalty : 1);
  }

  [[nodiscard]] bool may_have_moved_camera(const RigState& state) const {
    return state.sample.size() >= options_.min_sample_count &&
           (state.residuals.get_max_error() > options_.gross_error_statures ||
            estimate_unexplained_error_fraction(state.residuals) < options_.max_predicted_error_fraction);
  }

  /// Returns the geometric hypotheses in order of increasing penalized error.
  [[nodiscard]] std::vector<FaultHypothesis> rank_hypotheses(const RigState& state) const {
    const auto& [sample, residuals] = state;
    if (residuals.get_max_error() < options_.negligible_error_statures) return {};
    std::vector<FaultHypothesis> hypotheses =
        generate_fault_hypotheses(sample, residuals, skeleton_, options_.hypotheses);
    if (may_have_moved_camera(state))
      std::ranges::move(generate_moved_camera_hypotheses(sample, residuals, skeleton_, options_.hypotheses),
                        std::back_inserter(hypotheses));
    for (FaultHypothesis& hypothesis : hypotheses) {
      hypothesis.fault.error_before_statures = residuals.compute_mean_error(hypothesis.fault.views);
      hypothesis.fault.error_after_statures = hypothesis.residuals.compute_mean_error(hypothesis.fault.views);
    }
    std::ranges::stable_sort(hypotheses, {}, [&](const FaultHypothesis& hypothesis) {
      return compute_penalized_error(hypothesis);
    });
    return hypotheses;
  }

  [[nodiscard]] bool is_significant(const FaultHypothesis& hypothesis, const RigState& state) const {
    const RigFault& fault = hypothesis.fault;
    const double view_fraction = fault.error_after_statures / fault.error_before_statures;
    if (state.sample.size() < options_.min_sample_count)
      return fault.error_after_statures < options_.max_small_sample_error_statures &&
             view_fraction < options_.max_small_sample_error_fraction;
    // If the other cameras face each other, they carry most of a panned camera's error, so all views are
    // tested too.
    const double rig_fraction =
        hypothesis.residuals.compute_mean_error() / state.residuals.compute_mean_error();
    return fault.error_after_statures < options_.max_sound_error_statures &&
           std::min(view_fraction, rig_fraction) < options_.max_error_fraction;
  }

  /// Returns the best of the ranked `hypotheses` if it is significant.
  [[nodiscard]] std::optional<FaultHypothesis> select_hypothesis(std::vector<FaultHypothesis> hypotheses,
                                                                 const RigState& state) const {
    std::erase_if(hypotheses, [](const FaultHypothesis& hypothesis) { return hypothesis.is_negligible; });
    if (hypotheses.empty() || !is_significant(hypotheses.front(), state)) return std::nullopt;
    FaultHypothesis& best = hypotheses.front();
    if (best.fault.kind != RigFault::Kind::kMoved) return std::move(best);

    std::vector<size_t> views;
    std::vector<std::string> names;
    for (const FaultHypothesis& hypothesis : hypotheses) {
      if (hypothesis.fault.kind != RigFault::Kind::kMoved ||
          compute_penalized_error(hypothesis) >
              options_.ambiguous_error_ratio * compute_penalized_error(best))
        continue;
      views.push_back(hypothesis.fault.views[0]);
      names.push_back(state.residuals.get_cameras()[views.back()].name);
    }
    if (views.size() > 1) {
      best.fault.views = views;
      best.fault.cause =
          fmt::format("camera {} has moved since it was calibrated; these frames cannot tell which",
                      fmt::join(names, " or "));
      best.fault.remedy = "calibrate again";
    }
    return std::move(best);
  }

  static double find_min_error(const RigState& state, std::span<const FaultHypothesis> hypotheses) {
    double error = state.residuals.compute_mean_error();
    for (const FaultHypothesis& hypothesis : hypotheses)
      error = std::min(error, hypothesis.residuals.compute_mean_error());
    return error;
  }

  /// Returns whether two independent halves of the evidence, the left and the right joints, each give about
  /// the same `offsets`. Those that only fit a detector's errors differ.
  [[nodiscard]] bool is_reproducible(std::span<const FrameNumber> offsets,
                                     std::span<const Camera> cameras) const {
    return std::ranges::all_of(std::array{Side::kLeft, Side::kRight}, [&](Side side) {
      TimeOffsetOptions options = options_.time_offsets;
      options.excluded_side = side;
      options.max_error_fraction = 1;
      return std::ranges::equal(estimate_time_offsets(detections_, cameras, skeleton_, options), offsets,
                                [&](FrameNumber half, FrameNumber whole) {
                                  return whole == 0 ||
                                         std::abs(half - whole) <= options_.max_half_offset_difference_frames;
                                });
    });
  }

  /// On a circular walk, a time offset and a rotated camera resemble each other. So offsets are applied to
  /// `state` and added to `report` only if they remove error that none of `hypotheses` does. Returns whether
  /// they were.
  bool correct_time_offsets(std::span<const FaultHypothesis> hypotheses, RigState& state,
                            RigReport& report) const {
    const std::vector<Camera>& cameras = state.residuals.get_cameras();
    const std::vector<FrameNumber> offsets =
        estimate_time_offsets(detections_, cameras, skeleton_, options_.time_offsets);
    if (offsets == report.frame_offsets) return false;
    RigState synchronized = build_state(cameras, offsets);
    if (synchronized.residuals.compute_mean_error() >= options_.max_sound_error_statures ||
        find_min_error(synchronized, rank_hypotheses(synchronized)) >=
            options_.max_offset_error_fraction * find_min_error(state, hypotheses))
      return false;

    if (!is_reproducible(offsets, cameras)) return false;

    for (size_t view = 0; view < offsets.size(); ++view) {
      const FrameNumber offset = offsets[view];
      const double error = state.residuals.compute_mean_error({&view, 1});
      if (std::abs(offset) < options_.min_offset_frames || error < options_.min_offset_error_statures)
        continue;
      report.faults.push_back(
          {RigFault::Kind::kTimeOffset,
           {view},
           fmt::format("camera {} is out of step: it shows each event {} frames {} than the other cameras",
                       cameras[view].name, std::abs(offset), offset > 0 ? "later" : "earlier"),
           fmt::format("add --sync auto, or --sync {}={}", cameras[view].name, offset),
           error,
           synchronized.residuals.compute_mean_error({&view, 1})});
    }
    report.frame_offsets = offsets;
    state = std::move(synchronized);
    return true;
  }

  const DetectionsByView& detections_;
  const Skeleton& skeleton_;
  const RigValidationOptions& options_;
};

}  // namespace

RigReport validate_rig(const DetectionsByView& detections, std::span<const Camera> cameras,
                       const Skeleton& skeleton, const RigValidationOptions& options) {
  RigReport report = RigValidator(detections, skeleton, options).validate(cameras);
  // A median over the recording hides a fault in a part of it, or misplaces it.
  const std::optional<FrameRange> range =
      find_frames_with_higher_error(detections, cameras, skeleton, options.consistency);
  if (!range) return report;
  const auto validate_part = [&](bool is_in_range, const RigValidationOptions& part_options) {
    DetectionsByView part = detections;
    for (auto& view : part)
      std::erase_if(view, [&](const auto& entry) { return range->contains(entry.first) != is_in_range; });
    return RigValidator(part, skeleton, part_options).validate(cameras);
  };
  const RigReport rest = validate_part(false, options);
  if (!rest.faults.empty() || rest.sample_count == 0) return report;
  RigValidationOptions strict_options = options;
  strict_options.negligible_error_statures = 0;
  std::vector<RigFault> faults = validate_part(true, strict_options).faults;
  // A detector can fail in a part of a recording. So the fault must be one that can start at a frame, and its
  // correction must restore the other frames' error.
  const double max_error =
      options.max_restored_error_ratio * std::ranges::max(rest.view_errors_statures).value_or(0);
  std::erase_if(faults, [&](const RigFault& fault) {
    const bool was_compared_before = std::ranges::all_of(
        fault.views, [&](size_t view) { return rest.view_errors_statures[view].has_value(); });
    return !was_compared_before ||
           (fault.kind != RigFault::Kind::kMoved && fault.kind != RigFault::Kind::kTimeOffset) ||
           fault.error_after_statures > max_error ||
           fault.error_after_statures > options.max_error_fraction * fault.error_before_statures;
  });
  if (faults.empty()) return report;

  const bool is_late = range->first != FrameRange().first;
  for (RigFault& fault : faults) {
    fault.frames = *range;
    fault.cause = is_late ? fmt::format("from frame {} on, {}", range->first, fault.cause)
                          : fmt::format("up to frame {}, {}", range->last, fault.cause);
    fault.remedy =
        fmt::format("process the other frames by themselves, with --frames {}",
                    is_late ? fmt::format(":{}", range->first - 1) : fmt::format("{}:", range->last + 1));
  }
  report.faults = std::move(faults);
  report.frame_offsets.assign(cameras.size(), 0);
  return report;
}

}  // namespace fanpose
