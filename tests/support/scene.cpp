#include "support/scene.h"

#include <fmt/format.h>

#include "fanpose/detection/crop.h"
#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/render/ray_caster.h"

namespace fanpose::test {

const Settings& default_settings() {
  static const Settings settings = Settings::load();
  return settings;
}

const Models& default_models() {
  static const Models models(default_settings());
  return models;
}

const Skeleton& default_skeleton() { return default_models().skeleton; }

Scene::Scene(uint64_t seed, int views)
    : random(seed), walker(random), room(furnish_room(random)), cameras(place_cameras(views, random)) {}

PersonEstimate Scene::observe(const Pose& pose, double timestamp_seconds) const {
  const Skeleton& skeleton = default_skeleton();
  PersonEstimate person;
  person.id = 0;
  person.pose = pose;
  person.status.assign(pose.size(), JointStatus::kSeen);
  person.hypothesis = fit_body_hypothesis(pose, skeleton).value();
  person.visibility_score = 1;
  for (const Camera& camera : cameras) {
    ViewObservation& view = person.views.emplace_back();
    view.timestamp_seconds = timestamp_seconds;
    view.crop = compute_crop(person.hypothesis, camera);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const Vector2d pixel = camera.project(pose[joint].value()).value();
      PartObservation& part = view.parts.emplace_back(PartObservation{{{pixel, 0.8}}, 0, pixel});
      const int mirror = skeleton.mirror(joint);
      if (mirror != joint)
        part.candidates.push_back({camera.project(pose[mirror].value()).value(), 0.8, true});
    }
  }
  return person;
}

PersonResult Scene::make_result(const Pose& pose) const {
  PersonResult result;
  static_cast<PersonObservation&>(result) = observe(pose);
  result.pose_mm = pose;
  result.status.assign(pose.size(), JointStatus::kSeen);
  return result;
}

void Scene::write(const fs::path& folder, std::span<const std::vector<Shape>> figures) const {
  parallel_for(cameras.size(), [&](size_t view) {
    const Camera& camera = cameras[view];
    write_bytes(folder / (camera.name + ".cal"), format_cal(camera));
    const RayCaster caster(camera, room);
    for (size_t frame = 0; frame < figures.size(); ++frame) {
      write_image(folder / camera.name / fmt::format("{}.jpg", frame), caster.render(figures[frame], false));
    }
  });
}

double mean_error_mm(const Pose& pose, const Pose& truth) {
  double sum = 0;
  for (size_t joint = 0; joint < truth.size(); ++joint)
    sum += pose[joint] ? (*pose[joint] - truth[joint].value()).norm() : 500;
  return sum / static_cast<double>(truth.size());
}

}  // namespace fanpose::test
