#include "fanpose/pipeline/settings.h"

#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

Settings settings_from(const std::string& text) {
  return Settings::load(ScratchFolder().write("mine.yaml", text));
}

TEST(Settings, AFileChangesOnlyWhatItNames) {
  const Settings settings = settings_from(
      "\xEF\xBB\xBFMethod: Robust\r\nsearch:\r\ngraph:\r\n  unseen_cost: 2,5\r\nchunks.frames: 7\r\n");
  EXPECT_EQ(settings.estimator.method, Method::kRobust);
  EXPECT_EQ(settings.estimator.graph.unseen_cost, 2.5);
  EXPECT_EQ(settings.chunk_frames, 7);
  EXPECT_EQ(settings.estimator.graph.bone_weight, default_settings().estimator.graph.bone_weight);
  EXPECT_EQ(settings_from("# nothing").record, default_settings().record);
}

TEST(Settings, NamesTheNearestKeyAndTheAllowedValues) {
  EXPECT_THAT([] { settings_from("graph:\n  unsen_cost: 2"); },
              throws_input_error("mine.yaml, line 2", "'graph.unseen_cost'"));
  EXPECT_THAT([] { settings_from("grahp:\n  unseen_cost: 2"); }, throws_input_error("'graph.unseen_cost'"));
  EXPECT_THAT([] { settings_from("graph:\n\tbone_weight: 2\n\tunseen_cost: 2"); },
              throws_input_error("not tabs"));
  EXPECT_THAT([] { settings_from("peaks: 2"); }, throws_input_error("'candidates.peaks'"));
  EXPECT_THAT([] { settings_from("methd: fan"); }, throws_input_error("'method'"));
  EXPECT_THAT([] { settings_from("candidates: {peaks: 2.5}"); },
              throws_input_error("whole number from 1 to 100"));
  EXPECT_THAT([] { settings_from("method: fast"); }, throws_input_error("fan, subgradient, linear, robust"));
  EXPECT_THAT([] { settings_from("fps: 1\nfps: 2"); }, throws_input_error("line 2", "twice"));
}

}  // namespace
}  // namespace fanpose::test
