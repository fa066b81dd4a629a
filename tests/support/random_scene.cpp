#include "support/random_scene.h"

#include <algorithm>
#include <numbers>
#include <set>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include "fanpose/base/random.h"
#include "fanpose/body/displacement.h"
#include "fanpose/geometry/triangulation.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/pipeline/detect.h"
#include "fanpose/pipeline/stored_results.h"

namespace fanpose::test {
namespace {

constexpr double kPi = std::numbers::pi;

double draw_normal(Random& random) {
  return std::sqrt(-2 * std::log(random.uniform(1e-12, 1))) * std::cos(random.uniform(0, 2 * kPi));
}

Vector3d draw_direction(Random& random) {
  return Vector3d{draw_normal(random), draw_normal(random), draw_normal(random)}.normalized();
}

/// An angle that oscillates about a mean.
struct Oscillation {
  Oscillation(Random& random, double min_radians, double max_radians, double frequency_hz)
      : amplitude(random.uniform(0, (max_radians - min_radians) / 2)),
        mean(random.uniform(min_radians + amplitude, max_radians - amplitude)),
        rate(2 * kPi * frequency_hz * random.uniform(0.5, 1)),
        phase(random.uniform(0, 2 * kPi)) {}

  [[nodiscard]] Matrix3d get_rotation(const Vector3d& axis, double seconds) const {
    return Eigen::AngleAxisd(mean + amplitude * std::sin(rate * seconds + phase), axis).toRotationMatrix();
  }

  double amplitude;
  double mean;
  double rate;
  double phase;
};

/// A body of the default skeleton whose joints swing within anatomical ranges. At rest it faces along x, with
/// z up.
class RandomBody {
 public:
  RandomBody(Random& random, bool is_upright) {
    const Skeleton& skeleton = default_skeleton();
    const double stature_mm = random.uniform(1500, 1950);
    const double frequency_hz = random.uniform(0.2, 1.5);
    orientation_ = Eigen::AngleAxisd(random.uniform(0, 2 * kPi), Vector3d::UnitZ());
    if (!is_upright)
      orientation_ *= Eigen::AngleAxisd(random.uniform(0, kPi), draw_direction(random)).toRotationMatrix();
    yaw_rate_ = random.uniform(-0.8, 0.8);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const Joint& entry = skeleton.joints[joint];
      const double side = entry.side() == Side::kLeft ? 1 : -1;
      const int depth = skeleton.depth_in_limb(joint);
      const int mirror = skeleton.mirror(joint);
      const double length_mm = mirror < joint ? bones_[mirror].offset_mm.norm()
                                              : stature_mm * entry.bone_length * random.uniform(0.93, 1.07);
      const Vector3d direction = entry.side() == Side::kCentre ? Vector3d::UnitZ().eval()
                                 : depth == 0                  ? Vector3d(0, side, 0)
                                                               : Vector3d(0, 0, -1);
      static const std::map<std::string, std::array<double, 3>> ranges = {
          // flexion from, to, and abduction
          {"thorax", {-0.2, 0.6, 0}}, {"head_top", {-0.3, 0.4, 0}}, {"elbow", {-2.5, 0.7, 1.4}},
          {"wrist", {-2.2, 0, 0}},    {"knee", {-1.4, 0.4, 0.5}},   {"ankle", {0, 1.8, 0}}};
      const auto range = ranges.find(entry.side() == Side::kCentre ? entry.name : entry.name.substr(2));
      const auto [min_flexion, max_flexion, abduction] =
          range != ranges.end() ? range->second : std::array<double, 3>{};
      bones_.push_back({length_mm * direction, Oscillation(random, min_flexion, max_flexion, frequency_hz),
                        Oscillation(random, std::min(0.0, side * abduction), std::max(0.0, side * abduction),
                                    frequency_hz)});
    }
  }

  [[nodiscard]] Pose compute_pose(const Vector3d& root_mm, double seconds) const {
    Pose pose = {root_mm};
    std::vector<Matrix3d> rotations = {Eigen::AngleAxisd(yaw_rate_ * seconds, Vector3d::UnitZ()) *
                                       orientation_};
    for (size_t joint = 1; joint < bones_.size(); ++joint) {
      const int parent = default_skeleton().joints[joint].parent;
      const auto& [offset_mm, flexion, abduction] = bones_[joint];
      rotations.emplace_back(rotations[parent] * flexion.get_rotation(Vector3d::UnitY(), seconds) *
                             abduction.get_rotation(Vector3d::UnitX(), seconds));
      pose.emplace_back(pose[parent].value() + rotations.back() * offset_mm);
    }
    return pose;
  }

 private:
  struct Bone {
    Vector3d offset_mm;
    Oscillation flexion;
    Oscillation abduction;
  };

  Matrix3d orientation_;
  double yaw_rate_ = 0;
  std::vector<Bone> bones_;
};

Camera draw_camera(Random& random, int index, double scene_radius_mm) {
  const double azimuth = random.uniform(0, 2 * kPi);
  const double elevation = random.index(4) == 0 ? random.uniform(0.5, kPi / 2) : random.uniform(0, 0.5);
  const Vector3d backward(std::cos(azimuth) * std::cos(elevation), std::sin(azimuth) * std::cos(elevation),
                          std::sin(elevation));
  const Vector3d right(-std::sin(azimuth), std::cos(azimuth), 0);
  const double focal_px = random.uniform(900, 1400);
  Camera camera{fmt::format("cam{:02}", index), 1920, 1080};
  camera.intrinsics << focal_px, 0, 960, 0, focal_px, 540, 0, 0, 1;
  camera.rotation << right.transpose(), right.cross(backward).transpose(), -backward.transpose();
  if (random.index(5) == 0)
    camera.rotation = Eigen::AngleAxisd(random.uniform(-kPi, kPi), Vector3d::UnitZ()) * camera.rotation;
  camera.place_at(Vector3d(0, 0, 1000) +
                  (scene_radius_mm + 1200) * focal_px / 540 * random.uniform(0.9, 1.3) * backward);
  return camera;
}

/// The people move together, 1.3 m apart in a grid. In a crowd, half of them are present for part of the
/// time.
std::vector<std::map<int, Pose>> draw_people(Random& random, const RandomScene& scene, int person_count,
                                             int frame_count) {
  const int column_count = static_cast<int>(std::ceil(std::sqrt(person_count)));
  const Vector3d sway_mm(random.uniform(-700, 700), random.uniform(-700, 700), random.uniform(0, 100));
  const double sway_rate = random.uniform(0, 2.5);
  const bool are_alike = random.index(2) == 0;
  std::vector<std::map<int, Pose>> truth(frame_count);
  std::optional<RandomBody> body;
  for (int person = 0; person < person_count; ++person) {
    if (!body || !are_alike)
      body.emplace(random, scene.family == RandomScene::Family::kUpright ||
                               scene.family == RandomScene::Family::kCrowd);
    const int row = person / column_count;
    const Vector3d centre_mm(1300 * (person % column_count - (column_count - 1) / 2.0),
                             1300 * (row - (column_count - 1) / 2.0), 1000);
    const bool is_transient = person % 2 == 1;
    const int first_frame = is_transient ? random.index(frame_count / 2) : 0;
    const int end_frame = is_transient ? first_frame + frame_count / 2 : frame_count;
    for (int frame = first_frame; frame < end_frame; ++frame) {
      const double seconds = frame / scene.frame_rate_hz;
      truth[frame][person] = body->compute_pose(centre_mm + std::sin(sway_rate * seconds) * sway_mm, seconds);
    }
  }
  return truth;
}

Pose triangulate_plainly(const RandomScene& scene, FrameNumber frame, int person) {
  Pose pose(default_skeleton().size());
  for (size_t joint = 0; joint < pose.size(); ++joint) {
    std::vector<WeightedRay> rays;
    for (size_t view = 0; view < scene.cameras.size(); ++view) {
      if (const Keypoint& point = scene.detections[view].at(frame)[person][joint])
        rays.push_back({scene.cameras[view].ray_through(point.pixel()).value()});
    }
    pose[joint] = to_optional(triangulate_point(rays, {.requires_positive_depth = false}));
  }
  return pose;
}

/// Each view lists its people in another order in each frame, as a detector without tracking does.
void write_scene(const RandomScene& scene, const fs::path& directory) {
  write_bytes(directory / "calibration.toml", format_toml_rig(scene.cameras));
  Random random(1);
  for (size_t view = 0; view < scene.cameras.size(); ++view) {
    auto frames = scene.detections[view];
    for (auto& [frame, poses] : frames)
      std::ranges::rotate(poses, poses.begin() + random.index(static_cast<int>(poses.size())));
    write_bytes(directory / (scene.cameras[view].name + ".csv"), deeplabcut_text(frames));
  }
  std::string csv = poses_csv_header(default_skeleton().names());
  for (FrameNumber frame = 0; frame < std::ssize(scene.truth); ++frame) {
    for (const auto& [person, pose] : scene.truth[frame]) csv += poses_csv_row(frame, person, pose);
  }
  write_bytes(directory / "truth.csv", csv);
}

void count_confidences(const PersonResult& result, const Pose& truth, SceneScore& score) {
  for (size_t joint = 0; joint < truth.size(); ++joint) {
    if (!result.pose_mm[joint]) continue;
    const double error_mm = (*result.pose_mm[joint] - truth[joint].value()).norm();
    const bool is_confident = result.confidence[joint] >= 0.9;
    const bool is_accurate = result.status[joint] == JointStatus::kSeen && error_mm < 50;
    score.confident_count += is_confident ? 1 : 0;
    score.confident_wrong_count += is_confident && error_mm > kGrossErrorMm ? 1 : 0;
    score.accurate_count += is_accurate ? 1 : 0;
    score.accurate_confident_count += is_accurate && is_confident ? 1 : 0;
  }
}

}  // namespace

RandomScene::RandomScene(uint64_t seed) : family(static_cast<Family>(seed % kFamilyNames.size())) {
  Random random(seed);
  frame_rate_hz = std::array{25, 30, 60}[random.index(3)];
  const int person_count = family == Family::kCrowd ? 2 + random.index(19) : 1;
  const int frame_count = family == Family::kCrowd ? 64 : 120;
  truth = draw_people(random, *this, person_count, frame_count);
  const int view_count = std::array{2, 2, 3, 3, 4, 4, 5, 6, 8, 16}[random.index(person_count > 6 ? 8 : 10)];
  for (int view = 0; view < view_count; ++view)
    cameras.push_back(draw_camera(random, view, 700 * std::sqrt(person_count)));

  const double noise_px = family == Family::kNoise ? random.uniform(4, 10) : random.uniform(0.5, 3);
  const double outlier_fraction = family == Family::kOutliers ? random.uniform(0.05, 0.3) : 0;
  for (const Camera& camera : cameras) {
    std::vector<std::pair<int, int>> hidden_frames(default_skeleton().size());
    for (auto& [first, end] : hidden_frames) {
      if (family != Family::kOcclusion || random.index(3) > 0) continue;
      first = random.index(2) * random.index(frame_count);
      end = first + 5 + random.index(2 * frame_count);
    }
    auto& view = detections.emplace_back();
    for (int frame = 0; frame < frame_count; ++frame) {
      std::vector<Pose2D>& poses = view[frame] = std::vector(person_count, Pose2D(hidden_frames.size()));
      for (const auto& [person, pose] : truth[frame]) {
        for (size_t joint = 0; joint < pose.size(); ++joint) {
          const std::optional<Vector2d> exact = camera.project(pose[joint].value());
          if (!exact || !camera.contains(*exact) ||
              (frame >= hidden_frames[joint].first && frame < hidden_frames[joint].second))
            continue;
          const double deviation_px = random.uniform(0, 1) < outlier_fraction ? 40 : noise_px;
          const Vector2d pixel = *exact + deviation_px * Vector2d{draw_normal(random), draw_normal(random)};
          poses[person][joint] = Keypoint::of(pixel.x(), pixel.y(), random.uniform(0.7, 1));
        }
      }
    }
  }
}

SceneScore score_scene(const RandomScene& scene, const fs::path& directory) {
  constexpr double kMissingErrorMm = 500;
  write_scene(scene, directory);
  SceneScore score;
  const ResultDirectory results(directory / "results");
  try {
    detect({.recordings = {directory},
            .output = results.path(),
            .settings = Settings::load({}, {{"people", "all"}, {"fps", fmt::to_string(scene.frame_rate_hz)}}),
            .force = true,
            .on_warning = [&](const std::string& warning) {
              score.alarm += warning.contains("excluded") ? warning : "";
            }});
  } catch (const InputError& error) {
    return {.alarm = error.what()};
  }

  size_t joint_count = 0;
  std::set<std::pair<int, int>> identity_pairs;
  std::set<int> found_people;
  StoredResults(results).for_each_frame([&](const FrameResult& frame) {
    const std::map<int, Pose>& people = scene.truth[frame.frame];
    std::map<int, const PersonResult*> matches;
    for (const PersonResult& result : frame.people) {
      const auto compute_distance = [&](const auto& entry) {
        return compute_median_displacement(result.pose_mm, entry.second);
      };
      const auto nearest = std::ranges::min_element(people, {}, compute_distance);
      if (compute_distance(*nearest) > kMissingErrorMm || !matches.emplace(nearest->first, &result).second) {
        ++score.false_pose_count;
        continue;
      }
      identity_pairs.emplace(result.id, nearest->first);
      found_people.insert(nearest->first);
      count_confidences(result, nearest->second, score);
    }
    for (const auto& [person, truth] : people) {
      const Pose plain = triangulate_plainly(scene, frame.frame, person);
      const Pose pose = matches.contains(person) ? matches[person]->pose_mm : Pose(truth.size());
      for (size_t joint = 0; joint < truth.size(); ++joint) {
        if (!plain[joint]) continue;
        ++joint_count;
        score.plain_error_mm += (*plain[joint] - truth[joint].value()).norm();
        score.mean_error_mm += pose[joint] ? (*pose[joint] - truth[joint].value()).norm() : kMissingErrorMm;
      }
    }
  });
  score.plain_error_mm /= static_cast<double>(joint_count);
  score.mean_error_mm /= static_cast<double>(joint_count);
  score.extra_identity_count = identity_pairs.size() - found_people.size();
  return score;
}

}  // namespace fanpose::test
