#include "fanpose/io/results/poses_csv.h"
#include "fanpose/pipeline/stored_results.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

// tests/stored holds results as earlier releases wrote them. They are never rewritten.
TEST(StoredFormats, ResultsOfFormat1OpenWhole) {
  const StoredResults results(ResultDirectory(source_path("tests/stored/format1")));
  std::string poses = poses_csv_header(results.run.skeleton.names());
  results.for_each_frame([&](const FrameResult& result) {
    const PersonResult& person = result.people.at(0);
    poses += poses_csv_row(result.frame, person.id, person.pose_mm);
    EXPECT_TRUE(person.solver.value().certified);
    EXPECT_TRUE(person.views.at(3).crop && person.views[3].parts[14].guess);
    EXPECT_GT(person.views[3].parts[14].get_selected()->score, 0.5);
  });
  EXPECT_EQ(poses, contents(results.folder.poses()));
  EXPECT_THAT(results.run.frame_offsets, ElementsAre(0, 0, 0, 0));
}

}  // namespace
}  // namespace fanpose::test
