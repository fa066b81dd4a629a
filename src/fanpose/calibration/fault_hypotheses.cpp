#include "fanpose/calibration/fault_hypotheses.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numbers>
#include <ranges>
#include <utility>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include "fanpose/base/median.h"
#include "fanpose/calibration/bundle_adjustment.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

/// Returns the views with the highest errors, in view order.
std::vector<size_t> select_suspect_views(const RigResiduals& residuals, size_t max_count) {
  const std::vector<std::optional<double>>& errors = residuals.get_view_errors();
  std::vector<size_t> views;
  for (size_t view = 0; view < errors.size(); ++view) {
    if (errors[view]) views.push_back(view);
  }
  std::ranges::stable_sort(views, std::greater(), [&](size_t view) { return *errors[view]; });
  views.resize(std::min(views.size(), max_count));
  std::ranges::sort(views);
  return views;
}

struct PoseConvention {
  const char* cause;
  const char* remedy;
  void (*convert)(Camera&);
};

void invert_pose(Camera& camera) {
  camera.rotation.transposeInPlace();
  camera.place_at(Vector3d(camera.translation));
}

void flip_axes(Camera& camera) {
  camera.rotation.bottomRows<2>() *= -1;
  camera.translation.tail<2>() *= -1;
}

constexpr std::array<PoseConvention, 7> kPoseConventions = {
    {{"the poses are inverted: they map from each camera to the world",
      "store R' and -R' t instead, where R' is R transposed", invert_pose},
     {"each translation is the camera's position", "store -R t instead",
      [](Camera& camera) { camera.place_at(Vector3d(camera.translation)); }},
     {"each translation has the wrong sign, which puts the people behind the cameras", "negate each t",
      [](Camera& camera) { camera.translation *= -1; }},
     {"each rotation is transposed", "transpose R, or negate the rotation vector",
      [](Camera& camera) { camera.rotation.transposeInPlace(); }},
     {"each rotation is transposed, and the translations were computed with it",
      "transpose R and compute t = -R C again",
      [](Camera& camera) {
        const Vector3d centre = camera.centre();
        camera.rotation.transposeInPlace();
        camera.place_at(centre);
      }},
     {"the cameras look along -z with y up, as in OpenGL", "negate the second and third rows of R and t",
      flip_axes},
     {"the poses are inverted and look along -z with y up, as in Blender",
      "invert them, then negate the second and third rows of R and t", [](Camera& camera) {
        invert_pose(camera);
        flip_axes(camera);
      }}}};

constexpr std::array kImageScales = {1 / 4.0, 1 / 3.0, 1 / 2.0, 2 / 3.0, 3 / 4.0,
                                     4 / 3.0, 3 / 2.0, 2.0,     3.0,     4.0};

/// Returns the rotation that best aligns the rays of `view` with the points that the other views triangulate
/// (orthogonal Procrustes).
Matrix3d align_rays_to_other_views(const RigResiduals& residuals, size_t view) {
  Matrix3d covariance = Matrix3d::Zero();
  for (const RigResiduals::Frame& frame : residuals.get_frames()) {
    CrossViewMatch other_views = frame.match;
    const PoseRays* observed = std::exchange(other_views[view], nullptr);
    if (observed == nullptr) continue;
    const Pose pose = triangulate_pose_linear(other_views, frame.pose.size());
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      if (const std::optional<Ray>& ray = observed->rays[joint]; ray && pose[joint])
        covariance += (*pose[joint] - ray->origin).normalized() * ray->direction.transpose();
    }
  }
  return covariance.isZero() ? Matrix3d::Identity() : Eigen::Affine3d(covariance).rotation();
}

/// Returns the median displacement of the joints between the images of the corrected and the `original`
/// camera, in statures.
double compute_image_displacement(const RigResiduals& corrected, size_t view, const Camera& original) {
  const auto compute_direction = [](const Camera& camera, const Vector3d& point) {
    return (camera.rotation * point + camera.translation).normalized();
  };
  std::vector<double> displacements;
  for (const auto& [match, pose, view_errors] : corrected.get_frames()) {
    for (const std::optional<Vector3d>& point : pose) {
      if (!point || match[view] == nullptr) continue;
      const Vector3d change =
          compute_direction(corrected.get_cameras()[view], *point) - compute_direction(original, *point);
      displacements.push_back(change.norm() / match[view]->stature_radians);
    }
  }
  return median(std::move(displacements)).value_or(0);
}

FaultHypothesis refit_camera(const DetectionSample& sample, const RigResiduals& current, size_t view,
                             const Skeleton& skeleton, const FaultHypothesisOptions& options) {
  const Camera& original = current.get_cameras()[view];
  std::vector<Camera> cameras = current.get_cameras();
  if (const Matrix3d rotation = align_rays_to_other_views(current, view);
      Eigen::AngleAxisd(rotation).angle() > options.max_initial_rotation_radians) {
    cameras[view].rotation *= rotation.transpose();
    cameras[view].place_at(original.centre());
  }
  RigResiduals best(
      sample, optimize_camera_poses(cameras, current.collect_bearings(), {.variable_views = {view}}).cameras,
      skeleton);

  bool is_translated = false;
  // With two views, the length of the baseline is unobservable.
  if (cameras.size() > 2) {
    RigResiduals translated(sample,
                            optimize_camera_poses(best.get_cameras(), best.collect_bearings(),
                                                  {.variable_views = {view}, .optimizes_positions = true})
                                .cameras,
                            skeleton);
    is_translated =
        translated.compute_mean_error() < options.max_translation_error_fraction * best.compute_mean_error();
    if (is_translated) best = std::move(translated);
  }

  const double radians =
      Eigen::AngleAxisd(best.get_cameras()[view].rotation * original.rotation.transpose()).angle();
  RigFault fault{
      RigFault::Kind::kMoved,
      {view},
      fmt::format("camera {} has moved since it was calibrated: it is rotated by {:.1f} degrees{}",
                  original.name, radians * 180 / std::numbers::pi, is_translated ? " and translated" : ""),
      // Two views do not determine a pose, and a large rotation more likely stands for another fault.
      cameras.size() > 2 && radians < options.max_initial_rotation_radians
          ? "calibrate it again, add --refine-rig, or exclude it with --cameras"
          : "check its file, or calibrate again"};
  const bool is_negligible =
      compute_image_displacement(best, view, original) < options.min_displacement_statures;
  return {std::move(fault), std::move(best), is_negligible};
}

}  // namespace

std::vector<FaultHypothesis> generate_fault_hypotheses(const DetectionSample& sample,
                                                       const RigResiduals& current, const Skeleton& skeleton,
                                                       const FaultHypothesisOptions& options) {
  std::vector<FaultHypothesis> hypotheses;
  const auto add_rig_hypothesis = [&](RigFault fault, const std::function<void(Camera&)>& correct) {
    std::vector<Camera> cameras = current.get_cameras();
    std::ranges::for_each(cameras, correct);
    hypotheses.push_back({std::move(fault), {sample, cameras, skeleton}});
  };
  for (const PoseConvention& convention : kPoseConventions)
    add_rig_hypothesis({RigFault::Kind::kConvention, {}, convention.cause, convention.remedy},
                       convention.convert);
  for (const double scale : kImageScales) {
    add_rig_hypothesis({RigFault::Kind::kResized,
                        {},
                        fmt::format("the images are about {:.2g} times the size that was calibrated", scale),
                        "use the original size, or scale each camera's matrix by that factor"},
                       [&](Camera& camera) { camera = camera.resized({scale, scale}); });
  }

  const std::vector<size_t> suspects = select_suspect_views(current, options.max_suspect_count);
  // Only a gross error can come from one camera's images being resized or mirrored.
  const auto add_view_hypothesis = [&](RigFault fault, const Camera& corrected) {
    std::vector<Camera> cameras = current.get_cameras();
    cameras[fault.views[0]] = corrected;
    hypotheses.push_back({std::move(fault), {sample, cameras, skeleton}});
  };
  for (const size_t view : suspects) {
    if (current.get_view_errors()[view] < options.min_image_fault_error_statures) continue;
    Camera camera = current.get_cameras()[view];
    for (const double scale : kImageScales)
      add_view_hypothesis(
          {RigFault::Kind::kResized,
           {view},
           fmt::format("the images of camera {} are about {:.2g} times the size that was calibrated",
                       camera.name, scale),
           "use the original size, or scale its matrix by that factor"},
          camera.resized({scale, scale}));
    camera.intrinsics.row(0) *= -1;
    camera.intrinsics(0, 2) += camera.width_px - 1;
    add_view_hypothesis({RigFault::Kind::kMirrored,
                         {view},
                         fmt::format("the images of camera {} are mirrored", camera.name),
                         "flip them horizontally, and detect any keypoints again"},
                        camera);
  }
  for (const size_t first : suspects) {
    for (const size_t second : suspects) {
      if (first >= second) continue;
      std::vector<Camera> cameras = current.get_cameras();
      std::swap(cameras[first], cameras[second]);
      std::swap(cameras[first].name, cameras[second].name);
      const std::string cause = fmt::format("the files of cameras {} and {} are swapped", cameras[first].name,
                                            cameras[second].name);
      hypotheses.push_back({{RigFault::Kind::kSwapped, {first, second}, cause, "exchange their names"},
                            {sample, cameras, skeleton}});
    }
  }
  return hypotheses;
}

std::vector<FaultHypothesis> generate_moved_camera_hypotheses(const DetectionSample& sample,
                                                              const RigResiduals& current,
                                                              const Skeleton& skeleton,
                                                              const FaultHypothesisOptions& options) {
  const std::vector<size_t> suspects = select_suspect_views(current, options.max_suspect_count);
  std::vector<std::optional<FaultHypothesis>> refitted(suspects.size());
  parallel_for(suspects.size(), [&](size_t index) {
    refitted[index] = refit_camera(sample, current, suspects[index], skeleton, options);
  });
  std::vector<FaultHypothesis> hypotheses;
  hypotheses.reserve(refitted.size());
  for (std::optional<FaultHypothesis>& hypothesis : refitted)
    hypotheses.push_back(std::move(hypothesis).value());
  return hypotheses;
}

}  // namespace fanpose
