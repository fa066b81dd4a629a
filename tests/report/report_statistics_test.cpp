#include "fanpose/report/report_statistics.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(ReportStatistics, AveragesErrorsAndCountsMissingPeopleAsCapped) {
  const Scene scene;
  const RunRecord run{.cameras = scene.cameras, .skeleton = default_skeleton()};
  const Pose pose = scene.walker.pose(0);
  Pose true_pose = pose;
  for (std::optional<Vector3d>& point : true_pose) *point += Vector3d(30, 0, 40);
  std::vector<PointSequence> truth = {{default_skeleton().names(), 30}};
  truth[0].append_frame(7, true_pose);
  truth[0].append_frame(8, true_pose);
  const std::vector people = {PersonDiagnostics::of(scene.make_result(pose), scene.cameras)};

  ReportStatistics statistics(run, truth);
  statistics.add(7, people);
  statistics.add(8, {});
  statistics.add(9, people);

  EXPECT_THAT(statistics.frames, ElementsAre(7, 8, 9));
  EXPECT_NEAR(statistics.with_person.value().value(), 200.0 / 3, 1e-9);
  EXPECT_NEAR(statistics.overall.error_mm.value().value(), 50, 1e-6);
  EXPECT_NEAR(statistics.capped_mm.value().value(), (50 + 500) / 2.0, 1e-6);
  EXPECT_NEAR(statistics.overall.reprojection_px.value().value(), 0, 1e-3);
  const auto pelvis_x = ::testing::FloatEq(static_cast<float>(pose[0]->x()));
  EXPECT_THAT(statistics.people.at(0).columns[0], ElementsAre(pelvis_x, ::testing::IsNan(), pelvis_x));
}

}  // namespace
}  // namespace fanpose::test
