#include "fanpose/evaluation/scores.h"

#include <Eigen/Geometry>

#include "fanpose/evaluation/protocols.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(Scores, AMissingJointLowersCoverageAndCountsInTheCappedError) {
  const Scene scene;
  const Pose truth = scene.walker.pose(0);
  PersonResult person = scene.make_result(truth);
  person.pose_mm[9].value().x() += 30;
  person.pose_mm[10].reset();
  person.views[0].parts[9].candidates[0].pixel.y() += 8;
  person.views[1].parts[10].selected_index.reset();

  Scores scores(default_skeleton(), {8, 9, 10});
  scores.add_frame({&person, 1}, {{0, truth}}, scene.cameras);
  const JointErrors& all = scores.overall();
  EXPECT_NEAR(all.world_mm.mean().value(), 15, 1e-9);
  EXPECT_NEAR(all.world_mm.coverage().value(), 2.0 / 3, 1e-9);
  EXPECT_NEAR(all.world_mm.capped_mean(500).value(), 530.0 / 3, 1e-9);
  EXPECT_NEAR(all.world_mm.share_within(20).value(), 1.0 / 3, 1e-9);
  EXPECT_NEAR(all.image_px.mean().value(), 8.0 / 11, 1e-9);
  EXPECT_NEAR(all.image_px.coverage().value(), 11.0 / 12, 1e-9);
  EXPECT_EQ(scores.pcp(), 0.5);
}

TEST(Scores, OneReportedPersonServesOnlyOneTruePerson) {
  const Scene scene;
  const std::map<int, Pose> truths = {{0, scene.walker.pose(0.1)}, {1, scene.walker.pose(0)}};
  const PersonResult person = scene.make_result(truths.at(1));
  Scores scores(default_skeleton(), {8, 9, 10});
  scores.add_frame({&person, 1}, truths, scene.cameras);
  EXPECT_EQ(scores.overall().world_mm.mean(), 0);
  EXPECT_EQ(scores.overall().world_mm.coverage(), 0.5);
  scores.add_frame(std::vector{person, person}, {*truths.begin()}, scene.cameras);
  EXPECT_EQ(scores.extra_people(), 0.5);
}

TEST(Scores, EachAlignmentRemovesItsOwnKindOfError) {
  const Scene scene;
  Scores scores(default_skeleton(), {0, 4, 9, 10, 14});
  for (const double seconds : {0.0, 2.0}) {
    const Pose truth = scene.walker.pose(seconds);
    PersonResult person = scene.make_result(truth);
    person.id = static_cast<int>(seconds);
    const Vector3d up = (*truth[1] - *truth[0]).normalized();
    const Vector3d left = (*truth[8] - *truth[11] + *truth[2] - *truth[5]).normalized();
    for (std::optional<Vector3d>& point : person.pose_mm) *point += 42 * left.cross(up).normalized();
    scores.add_frame({&person, 1}, {{0, truth}}, scene.cameras);
  }
  EXPECT_NEAR(scores.overall().relative_mm.mean().value(), 0, 1e-6);
  EXPECT_NEAR(scores.overall().world_mm.area_under_curve().value(), 22.0 / 31, 1e-9);
  EXPECT_LT((scores.joints()[2].in_trunk_mm.offset().value() - Vector3d(42, 0, 0)).norm(), 1e-6);
  EXPECT_NEAR(scores.joints()[2].in_trunk_mm.scatter().value(), 0, 1e-6);
  EXPECT_EQ(scores.id_switches(), 1);

  PersonResult giant = scene.make_result(scene.walker.pose(0));
  for (std::optional<Vector3d>& point : giant.pose_mm)
    point = 1.1 * (Eigen::AngleAxisd(0.1, Vector3d::UnitX()) * *point);
  scores.add_frame({&giant, 1}, {{0, scene.walker.pose(0)}}, scene.cameras);
  EXPECT_GT(scores.overall().relative_mm.mean().value(), 10);
  EXPECT_NEAR(scores.overall().procrustes_mm.mean().value(), 0, 1e-6);
}

TEST(Protocols, HumanEvaAveragesTheDistancesToBothLimbEnds) {
  const Scene scene;
  const PersonResult person = scene.make_result(scene.walker.pose(0));
  std::vector<Pose> ends(2, person.pose_mm);
  ends[0][9]->x() += 30;
  ends[1][9]->x() -= 30;
  HumanEvaScores scores;
  scores.add_frame({&person, 1}, ends, scene.cameras);
  scores.add_frame({}, ends, scene.cameras);
  EXPECT_NEAR(scores.world_mm.mean().value(), 30.0 / 15, 1e-9);
  EXPECT_EQ(scores.world_mm.coverage(), 0.5);
}

TEST(Protocols, ShelfLetsActorsShareAPoseAndHasTenParts) {
  const Scene scene;
  const PersonResult person = scene.make_result(scene.walker.pose(0));
  Pose other = person.pose_mm;
  other.at(14).value() = 2 * person.pose_mm.at(1).value() - person.pose_mm.at(14).value();
  ShelfScores scores(default_skeleton());
  scores.add_frame({&person, 1}, {{0, person.pose_mm}, {1, other}});
  EXPECT_THAT(scores.pcp_of_actors(), ElementsAre(1, 0.9));
}

TEST(RocAccumulator, AreaUnderRocCountsTiesHalf) {
  EXPECT_EQ((RocAccumulator{{{3, true}, {1, true}, {1, false}, {0, false}, {2, false}}}.area_under_roc()),
            4.5 / 6);
  EXPECT_FALSE((RocAccumulator{{{3, false}}}.area_under_roc()));
}

}  // namespace
}  // namespace fanpose::test
