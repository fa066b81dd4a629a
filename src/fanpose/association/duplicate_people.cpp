#include "fanpose/association/duplicate_people.h"

#include <algorithm>

#include "fanpose/association/detection_matching.h"

namespace fanpose {
namespace {

/// True for a second estimate of `other`, and for a false positive that combines views of different people.
bool shares_candidates(const PersonEstimate& person, const PersonEstimate& other,
                       const DuplicateOptions& options) {
  int selected_count = 0;
  int shared_count = 0;
  for (size_t view = 0; view < person.views.size(); ++view) {
    const ViewObservation& observation = person.views[view];
    for (size_t joint = 0; joint < observation.parts.size(); ++joint) {
      const Candidate* selected = observation.parts[joint].get_selected();
      const Candidate* other_selected = other.views[view].parts[joint].get_selected();
      if (selected == nullptr) continue;
      ++selected_count;
      if (other_selected != nullptr && (selected->pixel - other_selected->pixel).norm() <
                                           options.shared_distance_crops * observation.crop.value().side())
        ++shared_count;
    }
  }
  return shared_count > options.max_shared_fraction * selected_count;
}

}  // namespace

void suppress_duplicate_people(std::vector<PersonEstimate>& people, const Skeleton& skeleton,
                               const DuplicateOptions& options) {
  std::ranges::stable_sort(people, std::greater(), &PersonEstimate::visibility_score);
  std::vector<PersonEstimate> distinct;
  for (PersonEstimate& person : people) {
    const auto is_duplicate_of = [&](const PersonEstimate& better) {
      return is_same_body(person.fit_body(skeleton), better.fit_body(skeleton)) ||
             shares_candidates(person, better, options);
    };
    if (std::ranges::none_of(distinct, is_duplicate_of)) distinct.push_back(std::move(person));
  }
  people = std::move(distinct);
}

}  // namespace fanpose
