#include "fanpose/refinement/track_fit.h"

#include <algorithm>
#include <cmath>

#include "fanpose/refinement/joint_track.h"
#include "fanpose/refinement/trajectory_smoother.h"

namespace fanpose {
namespace {

class TrackFit {
 public:
  TrackFit(std::span<PersonEstimate* const> people, std::span<const double> timestamps_seconds,
           const TrackFitModel& model)
      : people_(people),
        model_(model),
        options_(model.options),
        root_(model.skeleton.spine_base),
        tree_(model.skeleton.reroot(root_)),
        smoother_(timestamps_seconds),
        data_terms_(people.size()),
        stiffness_(people.size()) {
    joints_.reserve(model.skeleton.size());
    for (int joint = 0; joint < model.skeleton.size(); ++joint)
      joints_.emplace_back(people, timestamps_seconds, joint, model.cameras_mm,
                           model.refinement.max_gap_seconds);
    depth_certainty_.reserve(people.size());
    for (const PersonEstimate* person : people)
      depth_certainty_.push_back(std::pow(
          std::min(1.0, compute_view_constraint(*person, model.cameras_mm) / kFirmViewConstraint), 2));
  }

  void solve() {
    std::vector<Pose> exemplars(people_.size());
    for (size_t frame = 0; frame < people_.size(); ++frame) exemplars[frame] = fit_exemplar_poses(frame);
    initialize_root(exemplars);
    for (const int joint : tree_.order) initialize_joint(joint, exemplars);
    for (size_t sweep = 0; sweep < options_.sweep_loss_factors.size(); ++sweep) {
      for (const int joint : tree_.order) solve_joint(joint, sweep);
    }

    for (size_t frame = 0; frame < people_.size(); ++frame) {
      for (size_t joint = 0; joint < joints_.size(); ++joint) {
        const JointStatus status = people_[frame]->status[joint] = joints_[joint].status[frame];
        people_[frame]->pose[joint] =
            status == JointStatus::kMissing ? std::nullopt : std::optional(joints_[joint].path_mm[frame]);
      }
    }
  }

 private:
  [[nodiscard]] double to_millimetres(double statures) const { return statures * model_.body.stature_mm; }
  [[nodiscard]] double compute_precision(double deviation_statures) const {
    return 1 / std::pow(to_millimetres(deviation_statures), 2);
  }
  [[nodiscard]] bool has_certain_root(size_t frame) const {
    return people_[frame]->pose[root_] && depth_certainty_[frame] == 1;
  }

  /// Returns the length of the bone from `joint` to its parent in the skeleton. One that two views never
  /// showed takes its mirror's, or the skeleton's.
  [[nodiscard]] double get_bone_length_mm(int joint) const {
    const std::vector<std::optional<double>>& lengths_mm = model_.body.bone_lengths_mm;
    return lengths_mm[joint].value_or(lengths_mm[model_.skeleton.mirror(joint)].value_or(
        to_millimetres(model_.skeleton.joints[joint].bone_length)));
  }

  /// Returns the point of `ray` at `length_mm` from `anchor` that is nearer to `expected`, or else the
  /// nearest point to `anchor`.
  static Vector3d intersect_sphere(const Ray& ray, const Vector3d& anchor, double length_mm,
                                   const Vector3d& expected) {
    const double half_chord =
        std::sqrt(std::max(0.0, length_mm * length_mm - ray.compute_squared_distance(anchor)));
    return ray.find_nearest_point(anchor) +
           std::copysign(half_chord, ray.direction.dot(expected - anchor)) * ray.direction;
  }

  void add_ray_terms(const JointTrack& joint, size_t frame, double loss_scale_factor) {
    const double deviation_mm = options_.ray_deviation_factor * model_.body.ray_error_mm;
    joint.add_ray_terms(frame, CauchyLoss(to_millimetres(loss_scale_factor * model_.loss_scale_statures)),
                        1 / (deviation_mm * deviation_mm), data_terms_[frame]);
  }

  /// Returns an empty pose where the views determine the depth, or no exemplar fits.
  [[nodiscard]] Pose fit_exemplar_poses(size_t frame) const {
    if (has_certain_root(frame)) return {};
    std::vector<PointQuadric> quadrics(joints_.size());
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
      for (const auto& [ray, weight] : joints_[joint].get_rays(frame))
        quadrics[joint] += PointQuadric(ray, weight);
    }
    Pose pose = model_.body.exemplars.fit_to_rays(quadrics);
    return !pose.empty() && pose[root_] ? pose : Pose();
  }

  /// Fits a stiff and robust path, because an exemplar's root is only a guess at the depth.
  void initialize_root(std::span<const Pose> exemplars) {
    std::vector<Vector3d> targets_mm;
    std::vector<double> weights;
    for (size_t frame = 0; frame < people_.size(); ++frame) {
      const PersonEstimate& person = *people_[frame];
      const bool has_exemplar = !exemplars[frame].empty();
      targets_mm.push_back(
          (has_exemplar ? exemplars[frame] : person.pose)[root_].value_or(person.hypothesis.centre));
      weights.push_back(std::max(1e-3, std::pow(person.get_max_reliability(), 2)) *
                        compute_precision(has_exemplar ? options_.exemplar_root_deviation_statures
                                                       : options_.triangulated_root_deviation_statures));
    }

    JointTrack& root = joints_[root_];
    root.path_mm = targets_mm;
    std::ranges::fill(stiffness_, compute_precision(options_.root_acceleration));
    for (const double loss_scale_factor : options_.root_loss_factors) {
      const CauchyLoss loss(to_millimetres(loss_scale_factor * options_.root_loss_scale_statures));
      for (size_t frame = 0; frame < people_.size(); ++frame) {
        const double squared_distance = (root.path_mm[frame] - targets_mm[frame]).squaredNorm();
        data_terms_[frame] = PointQuadric::from_point(targets_mm[frame],
                                                      weights[frame] * loss.compute_weight(squared_distance));
        if (!exemplars[frame].empty()) add_ray_terms(root, frame, loss_scale_factor);
      }
      smoother_.fit_path(data_terms_, stiffness_, root.path_mm);
    }
    for (size_t frame = 0; frame < people_.size(); ++frame) {
      if (has_certain_root(frame)) root.path_mm[frame] = targets_mm[frame];
    }
  }

  /// Returns the joint that names the bone between two adjacent ones.
  [[nodiscard]] int get_bone(int joint, int neighbour) const {
    return model_.skeleton.joints[joint].parent == neighbour ? joint : neighbour;
  }

  /// Returns the first frame's bone to `joint` for a straight limb.
  [[nodiscard]] Vector3d get_rest_bone_mm(int joint) const {
    const int parent = tree_.parents[joint];
    const Vector3d direction =
        model_.skeleton.depth_in_limb(joint) > 1 && parent != root_
            ? (joints_[parent].path_mm[0] - joints_[tree_.parents[parent]].path_mm[0]).normalized()
            : Vector3d((model_.skeleton.joints[joint].side() == Side::kCentre ? 1 : -1) *
                       people_[0]->hypothesis.up);
    return get_bone_length_mm(get_bone(joint, parent)) * direction;
  }

  /// Takes each position from the exemplar, else from the existing pose, else from the previous frame's bone.
  void initialize_joint(int joint, std::span<const Pose> exemplars) {
    JointTrack& track = joints_[joint];
    const JointTrack& parent = joints_[joint == root_ ? root_ : tree_.parents[joint]];
    Vector3d bone_mm = Vector3d::Zero();
    for (size_t frame = 0; frame < people_.size(); ++frame) {
      if (const Pose& exemplar = exemplars[frame]; !exemplar.empty() && exemplar[joint]) {
        track.path_mm[frame] = joints_[root_].path_mm[frame] + *exemplar[joint] - *exemplar[root_];
        track.priors[frame] = PointQuadric::from_point(
            track.path_mm[frame], compute_precision(options_.exemplar_deviation_statures));
      } else if (joint != root_) {
        const Vector3d expected = parent.path_mm[frame] + (frame > 0 ? bone_mm : get_rest_bone_mm(joint));
        track.path_mm[frame] = people_[frame]->pose[joint].value_or(expected);
        if (const std::span<const WeightedRay> rays = track.get_rays(frame); rays.size() == 1)
          track.path_mm[frame] = intersect_sphere(rays[0].ray, parent.path_mm[frame],
                                                  get_bone_length_mm(get_bone(joint, tree_.parents[joint])),
                                                  track.path_mm[frame]);
      }
      bone_mm = track.path_mm[frame] - parent.path_mm[frame];
    }
  }

  /// Adds the constraint that `joint` is a bone's length from `neighbour`, linearized at the current paths.
  void add_bone_terms(int joint, int neighbour) {
    const double length_mm = get_bone_length_mm(get_bone(joint, neighbour));
    const double weight = compute_precision(model_.refinement.bone_tolerance);
    const bool is_child = tree_.parents[neighbour] == joint;
    for (size_t frame = 0; frame < people_.size(); ++frame) {
      if (is_child && joints_[neighbour].status[frame] == JointStatus::kMissing) continue;
      const Vector3d& anchor = joints_[neighbour].path_mm[frame];
      const Vector3d bone = joints_[joint].path_mm[frame] - anchor;
      const double current_mm = bone.norm();
      if (current_mm == 0) continue;
      const Vector3d target = anchor + length_mm / current_mm * bone;
      data_terms_[frame] += PointQuadric::from_plane(target, bone / current_mm, weight) +
                            PointQuadric::from_point(target, options_.bone_damping * weight);
    }
  }

  /// The loss on acceleration is robust, so a real burst of speed is hardly smoothed. That applies only as
  /// far as the views determine the depth.
  void update_stiffness(int joint, size_t sweep) {
    const double typical_mm =
        to_millimetres(model_.refinement.acceleration *
                       std::pow(options_.limb_acceleration_factor, model_.skeleton.depth_in_limb(joint)));
    const double variance = typical_mm * typical_mm;
    const CauchyLoss loss(typical_mm);
    for (size_t frame = 1; frame + 1 < people_.size(); ++frame) {
      const double squared_acceleration =
          sweep == 0 ? options_.first_sweep_acceleration_ratio * variance
                     : smoother_.compute_acceleration(joints_[joint].path_mm, frame).squaredNorm();
      stiffness_[frame] = loss.compute_weight(depth_certainty_[frame] * squared_acceleration) / variance;
    }
  }

  void solve_joint(int joint, size_t sweep) {
    JointTrack& track = joints_[joint];
    for (size_t frame = 0; frame < people_.size(); ++frame) {
      data_terms_[frame] = track.priors[frame];
      add_ray_terms(track, frame, options_.sweep_loss_factors[sweep]);
    }
    for (int child = 0; child < model_.skeleton.size(); ++child) {
      const int parent = model_.skeleton.joints[child].parent;
      if (parent >= 0 && (child == joint || parent == joint))
        add_bone_terms(joint, child == joint ? parent : child);
    }
    update_stiffness(joint, sweep);
    smoother_.fit_path(data_terms_, stiffness_, track.path_mm);
  }

  std::span<PersonEstimate* const> people_;
  const TrackFitModel& model_;
  const TrackFitOptions& options_;
  int root_;  ///< the joint at a BodyHypothesis's centre, which need not be the skeleton's first
  JointTree tree_;
  TrajectorySmoother smoother_;
  std::vector<JointTrack> joints_;
  std::vector<PointQuadric> data_terms_;  ///< of the joint that is being solved, by frame
  std::vector<double> stiffness_;
  std::vector<double> depth_certainty_;  ///< by frame, from 0 to 1
};

}  // namespace

void fit_track(std::span<PersonEstimate* const> people, std::span<const double> timestamps_seconds,
               const TrackFitModel& model) {
  TrackFit(people, timestamps_seconds, model).solve();
}

}  // namespace fanpose
