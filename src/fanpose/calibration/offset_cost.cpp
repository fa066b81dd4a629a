#include "fanpose/calibration/offset_cost.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/sampling.h"

namespace fanpose {

OffsetCost::OffsetCost(const PoseRaysByFrame& first, const PoseRaysByFrame& second, const Vector3d& baseline,
                       FrameNumber frame_stride, const TimeOffsetOptions& options)
    : second_(second),
      frame_stride_(frame_stride),
      options_(options),
      cached_errors_(2 * options.max_steps + 1, NAN) {
  const std::vector<size_t> sampled_indices = sample_uniform_indices(first.size(), options.max_sample_count);
  size_t index = 0;
  for (const auto& [frame, poses] : first) {
    if (!std::ranges::binary_search(sampled_indices, index++)) continue;
    Sample& sample = samples_.emplace_back(Sample{frame});
    for (const std::optional<Ray>& ray : poses[0].rays)
      sample.planes.push_back(ray ? std::optional(EpipolarPlane(baseline, *ray)) : std::nullopt);
  }
}

double OffsetCost::evaluate(FrameNumber steps) {
  if (std::abs(steps) > options_.max_steps) return INFINITY;
  double& error = cached_errors_[steps + options_.max_steps];
  if (std::isnan(error)) error = compute_error(steps * frame_stride_);
  return error;
}

Eigen::ArrayXf OffsetCost::compute_residuals(const Sample& sample, std::span<const PoseRays> poses) const {
  const float limit = options_.max_residual_statures;
  Eigen::ArrayXf best;
  float best_sum = INFINITY;
  for (const PoseRays& pose : poses) {
    Eigen::ArrayXf residuals(sample.planes.size());
    for (Eigen::Index joint = 0; joint < residuals.size(); ++joint) {
      residuals[joint] = sample.planes[joint] && pose.rays[joint]
                             ? static_cast<float>(sample.planes[joint]->compute_residual(*pose.rays[joint]) /
                                                  pose.stature_radians)
                             : NAN;
    }
    if (poses.size() == 1) return residuals;
    if (const float sum = residuals.isNaN().select(limit, residuals.abs().min(2 * limit)).sum();
        sum < best_sum) {
      best_sum = sum;
      best = std::move(residuals);
    }
  }
  return best;
}

double OffsetCost::compute_error(FrameNumber frame_offset) const {
  std::vector<Eigen::ArrayXf> rows;
  for (const Sample& sample : samples_) {
    if (const auto entry = second_.find(sample.frame + frame_offset); entry != second_.end())
      rows.push_back(compute_residuals(sample, entry->second));
  }
  if (rows.size() < std::max(options_.min_sample_count, samples_.size() / 2)) return INFINITY;

  double sum = 0;
  size_t count = 0;
  std::vector<float> column;
  for (Eigen::Index joint = 0; joint < rows[0].size(); ++joint) {
    column.clear();
    for (const Eigen::ArrayXf& row : rows) {
      if (!std::isnan(row[joint])) column.push_back(row[joint]);
    }
    if (column.size() < options_.min_sample_count) continue;
    const auto middle = column.begin() + std::ssize(column) / 2;
    std::ranges::nth_element(column, middle);
    for (const float residual : column)
      sum += std::min(options_.max_residual_statures, std::abs(residual - *middle));
    count += column.size();
  }
  return count > 0 ? sum / static_cast<double>(count) : INFINITY;
}

}  // namespace fanpose
