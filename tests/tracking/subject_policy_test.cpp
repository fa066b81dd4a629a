#include "fanpose/tracking/subject_policy.h"

#include "fanpose/tracking/tracker.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

/// Finds the listed people by a search, and follows one only if `is_followed`.
class ScriptedSource : public ObservationSource {
 public:
  std::vector<PersonEstimate> follow_tracks(const MultiViewFrame& /*frame*/,
                                            std::span<const Track> tracks) override {
    if (tracks.empty() || people.empty() || !is_followed) return {};
    std::vector<PersonEstimate> followed = {people.front()};
    followed[0].id = tracks[0].get_id();
    return followed;
  }

  std::vector<PersonEstimate> search_people(const MultiViewFrame& /*frame*/,
                                            std::vector<PersonEstimate> /*known_people*/,
                                            const SearchGoal& /*goal*/) override {
    ++search_count;
    return people;
  }

  std::vector<PersonEstimate> people;
  bool is_followed = true;
  int search_count = 0;
};

TEST(SubjectPolicy, SearchesOnlyWhenTheSubjectIsLostAndNeverTakesABystander) {
  const Scene scene;
  const auto make_person = [&](double seconds, const Vector3d& color, double visibility) {
    PersonEstimate person = scene.observe(scene.walker.pose(seconds));
    person.id = PersonEstimate::kUntracked;
    person.colors.assign(15, color);
    person.visibility_score = visibility;
    return person;
  };
  const PersonEstimate subject = make_person(0, {0.1, 0.1, 0.7}, 2);
  const PersonEstimate bystander = make_person(3, {0.7, 0.2, 0.1}, 1);
  const std::vector<FrameNumber> frames = {0, 1, 2, 3};
  const auto create_survey_source = [&] {
    auto source = std::make_unique<ScriptedSource>();
    source->people = {bystander, subject};
    return source;
  };
  const SubjectSelection selection = select_subject(
      {frames, 2},
      {[](FrameNumber frame) { return MultiViewFrame{frame, static_cast<double>(frame) / 30}; },
       create_survey_source},
      default_skeleton(), default_settings().search);

  auto owned_source = std::make_unique<ScriptedSource>();
  ScriptedSource& source = *owned_source;
  Tracker tracker(std::move(owned_source), std::make_unique<SubjectPolicy>(selection, default_skeleton()),
                  default_skeleton(), false);
  const auto track = [&](FrameNumber frame, std::vector<PersonEstimate> people) {
    source.people = std::move(people);
    return tracker.track({frame, static_cast<double>(frame) / 30}).people;
  };
  EXPECT_EQ(track(0, {}).at(0).colors, subject.colors);
  EXPECT_EQ(track(1, {subject}).at(0).id, 0);
  EXPECT_EQ(source.search_count, 0);
  EXPECT_THAT(track(5, {bystander}), IsEmpty());
  EXPECT_EQ(source.search_count, 1);
  source.is_followed = false;
  const std::vector<PersonEstimate> found = track(6, {bystander, subject});
  EXPECT_EQ(found.at(0).colors, subject.colors);
  EXPECT_EQ(found.at(0).id, 0);
}

}  // namespace
}  // namespace fanpose::test
