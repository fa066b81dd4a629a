#include "fanpose/tracking/people_policy.h"

#include <algorithm>

namespace fanpose {

std::vector<PersonEstimate> PeoplePolicy::select_people(const MultiViewFrame& frame,
                                                        std::vector<PersonEstimate> followed,
                                                        std::span<const Track> tracks,
                                                        ObservationSource& source) {
  const bool is_initial = frame_index_ == 0 || options_.are_stills;
  const bool is_due = frame_index_ % options_.search_interval_frames == 0;
  ++frame_index_;
  select_reported_people(followed);
  const bool is_full = options_.max_person_count > 0 && followed.size() == options_.max_person_count;
  const bool has_lost_track = followed.size() < tracks.size();
  if (!is_initial && !has_lost_track && (!is_due || is_full)) return followed;

  const size_t min_person_count = is_initial ? options_.initial_person_count : 1;
  SearchGoal goal{.is_met =
                      [&](std::span<const PersonEstimate> people, size_t stage_count) {
                        return stage_count >= options_.cheap_stage_count && people.size() >= min_person_count;
                      },
                  .finds_all_people = true};
  if (!tracks.empty()) goal.reference_body = tracks.front().get_last_snapshot().body;
  std::vector<PersonEstimate> people = source.search_people(frame, std::move(followed), goal);
  select_reported_people(people);
  return people;
}

void PeoplePolicy::select_reported_people(std::vector<PersonEstimate>& people) const {
  if (options_.is_eligible)
    std::erase_if(people, [&](const PersonEstimate& person) { return !options_.is_eligible(person); });
  if (options_.max_person_count == 0 || people.size() <= options_.max_person_count) return;
  std::ranges::stable_sort(people, std::greater(), [](const PersonEstimate& person) {
    return std::pair(person.id != PersonEstimate::kUntracked, person.visibility_score);
  });
  people.resize(options_.max_person_count);
}

}  // namespace fanpose
