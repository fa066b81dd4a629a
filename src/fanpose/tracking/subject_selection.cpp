#include "fanpose/tracking/subject_selection.h"

#include <algorithm>
#include <set>

#include "fanpose/base/sampling.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

/// Prefers the first frames of chunks, which the trackers would have to search anyway.
std::vector<FrameNumber> sample_survey_frames(const FrameSchedule& schedule, size_t max_count) {
  std::set<FrameNumber> frames;
  for (const size_t chunk : sample_uniform_indices(schedule.get_chunk_count(), max_count))
    frames.insert(schedule.get_chunk_frames(chunk).front());
  // A single frame may not be representative.
  if (frames.size() == 1 && max_count >= 3)
    frames.insert({schedule.frames[schedule.frames.size() / 2], schedule.frames.back()});
  return {frames.begin(), frames.end()};
}

struct SurveyedFrame {
  std::vector<PersonEstimate> people;
  std::vector<PersonSnapshot> snapshots;
};

SurveyedFrame survey_frame(const MultiViewFrame& frame, ObservationSource& source, const Skeleton& skeleton,
                           const SearchOptions& options) {
  const auto has_clear_person = [&](std::span<const PersonEstimate> people, size_t) {
    return std::ranges::any_of(people, [&](const PersonEstimate& person) {
      return options.is_well_supported(person.support, std::ssize(frame.views));
    });
  };
  SurveyedFrame surveyed{source.search_people(frame, {}, {has_clear_person})};
  for (const PersonEstimate& person : surveyed.people)
    surveyed.snapshots.push_back(
        PersonSnapshot::from_estimate(person, frame.frame, frame.timestamp_seconds, skeleton));
  return surveyed;
}

}  // namespace

SubjectSelection select_subject(const FrameSchedule& schedule, const SubjectSelectionInput& input,
                                const Skeleton& skeleton, const SearchOptions& options) {
  const std::vector<FrameNumber> frames = sample_survey_frames(schedule, options.survey_frames);
  std::vector<SurveyedFrame> surveyed(frames.size());
  parallel_for_blocks(frames.size(), [&](size_t index) {
    surveyed[index] =
        survey_frame(input.read_frame(frames[index]), *input.create_source(), skeleton, options);
  });

  SubjectSelection selection;
  std::vector<std::vector<PersonSnapshot>> snapshots;
  const auto add_frame = [&](FrameNumber frame, SurveyedFrame result) {
    selection.people_by_frame[frame] = std::move(result.people);
    if (!result.snapshots.empty()) snapshots.push_back(std::move(result.snapshots));
  };
  for (size_t index = 0; index < frames.size(); ++index) add_frame(frames[index], std::move(surveyed[index]));

  const std::unique_ptr<ObservationSource> source = input.create_source();
  for (const FrameNumber frame : schedule.frames) {
    if (!snapshots.empty()) break;
    if (selection.people_by_frame.contains(frame)) continue;
    if (SurveyedFrame result = survey_frame(input.read_frame(frame), *source, skeleton, options);
        !result.people.empty())
      add_frame(frame, std::move(result));
  }
  selection.subject = Subject::select(snapshots);
  return selection;
}

}  // namespace fanpose
