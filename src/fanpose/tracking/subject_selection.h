#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "fanpose/association/subject.h"
#include "fanpose/timing/frame_schedule.h"
#include "fanpose/tracking/observation_source.h"
#include "fanpose/tracking/search_options.h"

namespace fanpose {

struct SubjectSelection {
  std::optional<Subject> subject;  ///< nullopt if no frame has a person
  /// Everyone in the sampled frames, so that the trackers need not search those again.
  std::map<FrameNumber, std::vector<PersonEstimate>> people_by_frame;
};

/// Both functions may be called from several threads.
struct SubjectSelectionInput {
  std::function<MultiViewFrame(FrameNumber)> read_frame;
  std::function<std::unique_ptr<ObservationSource>()> create_source;
};

/// Searches a sample of the frames, and selects the most visible person. If the sample is empty, searches the
/// other frames until one has a person.
SubjectSelection select_subject(const FrameSchedule& schedule, const SubjectSelectionInput& input,
                                const Skeleton& skeleton, const SearchOptions& options);

}  // namespace fanpose
