#include "fanpose/calibration/systematic_error.h"

#include <algorithm>

#include <Eigen/Cholesky>

#include "fanpose/base/median.h"
#include "fanpose/geometry/cauchy_loss.h"

namespace fanpose {
namespace {

constexpr int kFeatureCount = 6;
using Features = Eigen::Matrix<double, kFeatureCount, 1>;
using LinearModel = Eigen::Matrix<double, kFeatureCount, 3>;

struct ResidualSample {
  Features features;
  Vector3d residual;  ///< in the camera's frame, in statures
};

/// Returns one list of samples per frame in which `view` has a pose.
std::vector<std::vector<ResidualSample>> collect_residual_samples(const RigResiduals& residuals,
                                                                  size_t view) {
  const Camera& camera = residuals.get_cameras()[view];
  std::vector<std::vector<ResidualSample>> frames;
  for (const auto& [match, pose, view_errors] : residuals.get_frames()) {
    if (match[view] == nullptr) continue;
    std::vector<ResidualSample> samples;
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      if (!pose[joint] || !match[view]->rays[joint]) continue;
      const Vector3d observed = camera.rotation * match[view]->rays[joint]->direction;
      const Vector3d predicted = (camera.rotation * *pose[joint] + camera.translation).normalized();
      const Vector3d affine(observed.x(), observed.y(), 1);
      // The apparent size stands in for the inverse depth, and has no unit.
      const double size = match[view]->stature_radians;
      samples.push_back({(Features() << affine, size * affine).finished(), (predicted - observed) / size});
    }
    if (!samples.empty()) frames.push_back(std::move(samples));
  }
  return frames;
}

double compute_median_error(std::span<const std::vector<ResidualSample>> frames, const LinearModel& model) {
  std::vector<double> errors;
  for (const std::vector<ResidualSample>& samples : frames) {
    double sum = 0;
    for (const auto& [features, residual] : samples)
      sum += std::min(PoseRays::kMaxResidual, (residual - model.transpose() * features).norm());
    errors.push_back(sum / static_cast<double>(samples.size()));
  }
  return median(std::move(errors)).value_or(0);
}

/// One step of iteratively reweighted least squares.
LinearModel refit_linear_model(std::span<const std::vector<ResidualSample>> frames,
                               const LinearModel& model) {
  const CauchyLoss loss(compute_median_error(frames, model) + 1e-9);
  Eigen::Matrix<double, kFeatureCount, kFeatureCount> normal_matrix = 1e-9 * Features::Ones().asDiagonal();
  LinearModel target = LinearModel::Zero();
  for (const std::vector<ResidualSample>& samples : frames) {
    for (const auto& [features, residual] : samples) {
      const double weight = loss.compute_weight((residual - model.transpose() * features).squaredNorm());
      normal_matrix += weight * features * features.transpose();
      target += weight * features * residual.transpose();
    }
  }
  return normal_matrix.ldlt().solve(target);
}

}  // namespace

double estimate_unexplained_error_fraction(const RigResiduals& residuals) {
  constexpr int kReweightingCount = 3;
  double min_fraction = 1;
  for (size_t view = 0; view < residuals.get_cameras().size(); ++view) {
    const std::vector<std::vector<ResidualSample>> frames = collect_residual_samples(residuals, view);
    LinearModel model = LinearModel::Zero();
    const double initial_error = compute_median_error(frames, model);
    if (initial_error == 0) continue;
    for (int step = 0; step < kReweightingCount; ++step) model = refit_linear_model(frames, model);
    min_fraction = std::min(min_fraction, compute_median_error(frames, model) / initial_error);
  }
  return min_fraction;
}

}  // namespace fanpose
