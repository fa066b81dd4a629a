#include "fanpose/refinement/exemplar_poses.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <Eigen/Geometry>
#include <Eigen/LU>

namespace fanpose {
namespace {

constexpr size_t kHeadingCount = 48;
constexpr size_t kBlendedPoseCount = 3;

/// A heading is (cosine, sine, 1) of a rotation about the up axis.
const std::array<Vector3d, kHeadingCount>& get_headings() {
  static const auto headings = [] {
    std::array<Vector3d, kHeadingCount> values;
    for (size_t index = 0; index < kHeadingCount; ++index) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(index) / kHeadingCount;
      values[index] = {std::cos(angle), std::sin(angle), 1};
    }
    return values;
  }();
  return headings;
}

/// Returns the matrix that maps a heading to the rotated `point`.
Matrix3d compute_rotation_basis(const Vector3d& point, const Vector3d& up) {
  const Vector3d axial = up.dot(point) * up;
  return (Matrix3d() << point - axial, up.cross(point), axial).finished();
}

struct ExemplarFit {
  double cost = INFINITY;
  const Pose* pose = nullptr;
  Vector3d heading = Vector3d::Zero();
  Vector3d root = Vector3d::Zero();
};

/// The optimal root is linear in the heading, which leaves a quadratic form in the heading alone. `total` is
/// the sum of the quadrics, and `inverse` the inverse of its matrix.
ExemplarFit fit_exemplar(const Pose& pose, const Vector3d& up, std::span<const PointQuadric> joint_quadrics,
                         const PointQuadric& total, const Matrix3d& inverse) {
  Matrix3d form = Matrix3d::Zero();
  Matrix3d coupling = Matrix3d::Zero();
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    if (!pose[joint]) continue;
    const Matrix3d basis = compute_rotation_basis(*pose[joint], up);
    const Matrix3d weighted = joint_quadrics[joint].matrix() * basis;
    form += basis.transpose() * weighted;
    form.col(2) -= 2 * basis.transpose() * joint_quadrics[joint].vector();
    coupling -= weighted;
  }
  coupling.col(2) += total.vector();
  form -= coupling.transpose() * inverse * coupling;

  ExemplarFit best{.pose = &pose};
  for (const Vector3d& heading : get_headings()) {
    if (const double cost = heading.dot(form * heading); cost < best.cost) {
      best.cost = cost;
      best.heading = heading;
    }
  }
  best.root = inverse * coupling * best.heading;
  return best;
}

Pose mirror_pose(const Pose& pose, const Vector3d& normal, const Skeleton& skeleton) {
  Pose mirrored(pose.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (const std::optional<Vector3d>& point = pose[skeleton.mirror(joint)]; point && pose[joint])
      mirrored[joint] = *point - 2 * normal.dot(*point) * normal;
  }
  return mirrored;
}

}  // namespace

ExemplarPoses::ExemplarPoses(std::vector<Pose> poses, const Vector3d& up, const Skeleton& skeleton)
    : poses_(std::move(poses)), up_(up) {
  const size_t original_count = poses_.size();
  for (size_t index = 0; index < original_count; ++index)
    poses_.push_back(mirror_pose(poses_[index], up.unitOrthogonal(), skeleton));
}

Pose ExemplarPoses::fit_to_rays(std::span<const PointQuadric> joint_quadrics) const {
  if (poses_.empty()) return {};
  PointQuadric total;
  int observed_count = 0;
  for (size_t joint = 0; joint < joint_quadrics.size(); ++joint) {
    if (!poses_[0][joint]) continue;
    total += joint_quadrics[joint];
    observed_count += joint_quadrics[joint].matrix().trace() > 0 ? 1 : 0;
  }
  if (2 * observed_count < std::ssize(joint_quadrics) || !total.compute_minimizer()) return {};

  const Matrix3d inverse = total.matrix().inverse();
  std::vector<ExemplarFit> fits(poses_.size());
  std::ranges::transform(poses_, fits.begin(), [&](const Pose& pose) {
    return fit_exemplar(pose, up_, joint_quadrics, total, inverse);
  });
  std::ranges::stable_sort(fits, {}, &ExemplarFit::cost);
  fits.resize(std::min(fits.size(), kBlendedPoseCount));

  Pose mean(joint_quadrics.size());
  for (size_t joint = 0; joint < mean.size(); ++joint) {
    if (!poses_[0][joint] ||
        std::ranges::any_of(fits, [&](const ExemplarFit& fit) { return !(*fit.pose)[joint]; }))
      continue;
    mean[joint] = Vector3d::Zero();
    for (const ExemplarFit& fit : fits)
      *mean[joint] += (fit.root + compute_rotation_basis(*(*fit.pose)[joint], up_) * fit.heading) /
                      static_cast<double>(fits.size());
  }
  return mean;
}

}  // namespace fanpose
