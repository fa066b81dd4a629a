#include "fanpose/evaluation/protocols.h"

#include <algorithm>
#include <numeric>

#include "fanpose/body/trunk.h"
#include "fanpose/evaluation/scores.h"

namespace fanpose {
namespace {

/// Of `distance` between a joint and its true places, over the joints for which that gives one.
std::optional<double> mean_distance(const Pose& pose, std::span<const Pose> truths, auto distance) {
  Errors errors;
  for (const Pose& truth : truths) {
    for (size_t joint = 0; joint < pose.size(); ++joint) {
      if (pose[joint] && truth[joint]) errors.add(distance(*pose[joint], *truth[joint]));
    }
  }
  return errors.mean();
}

std::optional<double> mean_distance_mm(const Pose& pose, std::span<const Pose> truths) {
  return mean_distance(pose, truths,
                       [](const Vector3d& first, const Vector3d& second) { return (first - second).norm(); });
}

const PersonResult* nearest_person(std::span<const PersonResult> people, std::span<const Pose> truths) {
  const auto nearest = std::ranges::min_element(people, {}, [&](const PersonResult& person) {
    return mean_distance_mm(person.pose_mm, truths).value_or(INFINITY);
  });
  return nearest == people.end() ? nullptr : &*nearest;
}

}  // namespace

void HumanEvaScores::add_frame(std::span<const PersonResult> people, std::span<const Pose> limb_ends,
                               std::span<const Camera> cameras) {
  const PersonResult* person = nearest_person(people, limb_ends);
  const Pose pose = person != nullptr ? person->pose_mm : Pose();
  world_mm.add(mean_distance_mm(pose, limb_ends));
  for (const Camera& camera : cameras) {
    image_px[camera.name].add(
        mean_distance(pose, limb_ends, [&](const Vector3d& point, const Vector3d& truth) {
          const std::optional<Vector2d> first = camera.project(point);
          const std::optional<Vector2d> second = camera.project(truth);
          return first && second ? std::optional((*first - *second).norm()) : std::nullopt;
        }));
  }
}

ShelfScores::ShelfScores(Skeleton skeleton) : skeleton_(std::move(skeleton)), parts_(limbs_of(skeleton_)) {
  for (int index = 1; index < skeleton_.size(); ++index) {
    if (skeleton_.joints[index].side() == Side::kCentre)
      parts_.emplace_back(skeleton_.joints[index].parent, index);
  }
}

void ShelfScores::add_frame(std::span<const PersonResult> people, const std::map<int, Pose>& actors) {
  for (auto [actor, truth] : actors) {
    const PersonResult* person = nearest_person(people, {&truth, 1});
    truth = with_spine(truth, skeleton_);
    for (const auto& [start, end] : parts_) {
      if (const std::optional<bool> is_correct =
              is_part_correct(person != nullptr ? person->pose_mm : Pose(truth.size()), truth, start, end)) {
        ++actors_[actor].parts;
        actors_[actor].correct += *is_correct ? 1 : 0;
      }
    }
  }
}

std::vector<double> ShelfScores::pcp_of_actors() const {
  std::vector<double> shares;
  shares.reserve(actors_.size());
  for (const auto& [actor, tally] : actors_) shares.push_back(ratio(tally.correct, tally.parts).value());
  return shares;
}

std::optional<double> ShelfScores::pcp() const {
  std::vector<double> shares = pcp_of_actors();
  shares.resize(std::min<size_t>(shares.size(), 3));
  return ratio(std::accumulate(shares.begin(), shares.end(), 0.0), shares.size());
}

}  // namespace fanpose
