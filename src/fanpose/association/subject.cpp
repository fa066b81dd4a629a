#include "fanpose/association/subject.h"

#include <algorithm>
#include <cmath>

#include "fanpose/association/assignment.h"
#include "fanpose/geometry/cauchy_loss.h"

namespace fanpose {
namespace {

using SnapshotCluster = std::vector<PersonSnapshot>;

double find_min_color_distance(const ColorDescriptor& colors, const SnapshotCluster& cluster) {
  double distance = kMaxColorDistance;
  for (const PersonSnapshot& snapshot : cluster)
    distance = std::min(distance, compute_color_distance(colors, snapshot.colors));
  return distance;
}

/// Returns 1 for the same position, and less than 1/2 beyond the expected distance.
double compute_proximity(const PersonSnapshot& first, const PersonSnapshot& second,
                         const SubjectOptions& options) {
  const double interval_seconds = std::abs(first.timestamp_seconds - second.timestamp_seconds);
  const CauchyLoss loss(first.body.stature * (options.position_tolerance_statures +
                                              options.speed_statures_per_second * interval_seconds));
  return loss.compute_weight((first.body.centre - second.body.centre).squaredNorm());
}

/// Assigns the people of one frame to different clusters, and starts a cluster for each of the rest.
void extend_clusters(std::vector<SnapshotCluster>& clusters, std::span<const PersonSnapshot> people,
                     const SubjectOptions& options) {
  std::vector<Assignment> candidates;
  for (size_t person = 0; person < people.size(); ++person) {
    for (size_t cluster = 0; cluster < clusters.size(); ++cluster) {
      const double color_cost =
          find_min_color_distance(people[person].colors, clusters[cluster]) / options.same_color_distance;
      const double position_cost =
          (1 - compute_proximity(people[person], clusters[cluster].back(), options)) / 2;
      if (color_cost < 1) candidates.push_back({color_cost + position_cost, person, cluster});
    }
  }
  std::vector<bool> is_assigned(people.size());
  for (const auto& [cost, person, cluster] : assign_greedily(std::move(candidates))) {
    clusters[cluster].push_back(people[person]);
    is_assigned[person] = true;
  }
  for (size_t person = 0; person < people.size(); ++person) {
    if (!is_assigned[person]) clusters.push_back({people[person]});
  }
}

double sum_visibility(const SnapshotCluster& cluster) {
  double sum = 0;
  for (const PersonSnapshot& snapshot : cluster) sum += snapshot.visibility_score;
  return sum;
}

}  // namespace

std::optional<Subject> Subject::select(std::span<const std::vector<PersonSnapshot>> frames,
                                       const SubjectOptions& options) {
  std::vector<SnapshotCluster> clusters;
  for (const std::vector<PersonSnapshot>& people : frames) extend_clusters(clusters, people, options);
  if (clusters.empty()) return std::nullopt;

  const SnapshotCluster& best = *std::ranges::max_element(clusters, {}, sum_visibility);
  Subject subject;
  subject.options_ = options;
  subject.snapshots_ = best;
  // Only a person who appears in the same frame as the subject is certainly someone else.
  const auto coincides_with_subject = [&](const PersonSnapshot& other) {
    return std::ranges::contains(best, other.frame, &PersonSnapshot::frame);
  };
  for (const SnapshotCluster& cluster : clusters) {
    if (&cluster != &best && std::ranges::any_of(cluster, coincides_with_subject))
      subject.bystanders_.append_range(cluster);
  }
  return subject;
}

bool Subject::is_bystander(const ColorDescriptor& colors) const {
  const double subject_distance = find_min_color_distance(colors, snapshots_);
  return subject_distance > options_.same_color_distance / 2 &&
         find_min_color_distance(colors, bystanders_) < subject_distance / 2;
}

double Subject::compute_similarity(const PersonSnapshot& person, const PersonSnapshot* last_seen) const {
  const double color_distance = find_min_color_distance(person.colors, snapshots_);
  if (color_distance > options_.max_color_distance || is_bystander(person.colors)) return 0;
  const auto compute_interval = [&](const PersonSnapshot& other) {
    return std::abs(other.timestamp_seconds - person.timestamp_seconds);
  };
  const PersonSnapshot* nearest = &*std::ranges::min_element(snapshots_, {}, compute_interval);
  if (last_seen != nullptr && compute_interval(*last_seen) < compute_interval(*nearest)) nearest = last_seen;
  return person.visibility_score * std::exp(-2 * color_distance / options_.same_color_distance) *
         (options_.min_proximity + compute_proximity(person, *nearest, options_));
}

}  // namespace fanpose
