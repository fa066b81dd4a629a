#include "fanpose/tracking/subject_policy.h"

#include <algorithm>

namespace fanpose {

std::vector<PersonEstimate> SubjectPolicy::select_people(const MultiViewFrame& frame,
                                                         std::vector<PersonEstimate> followed,
                                                         std::span<const Track> tracks,
                                                         ObservationSource& source) {
  if (!selection_.subject) return {};
  const Subject& subject = *selection_.subject;
  const PersonSnapshot* last_seen = tracks.empty() ? nullptr : &tracks.front().get_last_snapshot();
  std::erase_if(followed, [&](const PersonEstimate& person) { return subject.is_bystander(person.colors); });
  if (last_seen != nullptr && !followed.empty() &&
      followed.front().visibility_score >= options_.min_visibility_fraction * last_seen->visibility_score)
    return followed;

  const Similarity compute_similarity = [&](const PersonEstimate& person) {
    return subject.compute_similarity(
        PersonSnapshot::from_estimate(person, frame.frame, frame.timestamp_seconds, skeleton_), last_seen);
  };
  std::vector<PersonEstimate> best = std::move(followed);
  for (PersonEstimate& person : search_subject(frame, source, compute_similarity)) {
    if (compute_similarity(person) <= (best.empty() ? 0 : compute_similarity(best.front()))) continue;
    best.clear();
    best.emplace_back(std::move(person)).id = 0;
  }
  return best;
}

std::vector<PersonEstimate> SubjectPolicy::search_subject(const MultiViewFrame& frame,
                                                          ObservationSource& source,
                                                          const Similarity& compute_similarity) const {
  if (const auto surveyed = selection_.people_by_frame.find(frame.frame);
      surveyed != selection_.people_by_frame.end())
    return surveyed->second;
  const auto [least_visible, most_visible] = std::ranges::minmax_element(
      selection_.subject.value().get_snapshots(), {}, &PersonSnapshot::visibility_score);
  const double min_visibility = options_.min_visibility_fraction * least_visible->visibility_score;
  const auto contains_subject = [&](std::span<const PersonEstimate> people, size_t) {
    return std::ranges::any_of(people, [&](const PersonEstimate& person) {
      return person.visibility_score >= min_visibility && compute_similarity(person) > 0;
    });
  };
  return source.search_people(frame, {}, {.is_met = contains_subject, .reference_body = most_visible->body});
}

}  // namespace fanpose
