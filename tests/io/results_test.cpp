#include <set>

#include <nlohmann/json.hpp>

#include "fanpose/io/results/chunk_file.h"
#include "fanpose/io/results/frames_jsonl.h"
#include "fanpose/io/results/result_directory.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/io/results/staged_results.h"
#include "support/files.h"
#include "support/scene.h"

namespace fanpose::test {
namespace {

TEST(ChunkFile, KeepsEverythingAndRefusesDamage) {
  const Scene scene;
  PersonResult person = scene.make_result(scene.walker.pose(0));
  person.solver = SolverSummary{41.2, 41.1, false, 0.001};
  person.pose_mm[3].reset();
  person.views[1].crop = Crop{{1, 2}, {3, 4}};
  person.views[1].parts[2].candidates[1].cost = 2.5;
  ScratchFolder folder;
  write_result_chunk(folder / "chunk", {{5, {person}}});

  const std::vector<FrameResult> frames = read_result_chunk(folder / "chunk", {4, 15});
  const PersonResult& stored = frames.at(0).people.at(0);
  EXPECT_EQ(stored.pose_mm, person.pose_mm);
  EXPECT_EQ(stored.solver.value().lower_bound, 41.1);
  EXPECT_EQ(stored.views[1].crop.value().to_top, Vector2d(3, 4));
  EXPECT_EQ(stored.views[1].parts[2].candidates[1].cost, 2.5);
  EXPECT_THAT([&] { read_result_chunk(folder / "chunk", {3, 15}); },
              throws_input_error("frame 5: person has 4 views, expected 3"));
  EXPECT_THAT(
      [&] { read_result_chunk(folder.write("cut", contents(folder / "chunk").substr(0, 500)), {4, 15}); },
      throws_input_error("damaged"));
}

/// Adds the path of every key in `node`, such as "frames.people.id".
void collect_key_paths(const nlohmann::json& node, const std::string& prefix, std::set<std::string>& paths) {
  if (!node.is_structured()) return;
  for (const auto& [key, value] : node.items()) {
    if (node.is_object()) paths.insert(prefix + key);
    collect_key_paths(value, node.is_object() ? prefix + key + "." : prefix, paths);
  }
}

// A reader keeps the default of a key that is absent, so a renamed key would lose stored data silently.
TEST(ChunkFile, HasTheKeysOfFormat1) {
  const PersonObservation observation{
      {{Crop{{1, 2}, {3, 4}}, {{{{{5, 6}, 0.5, true, 1.5, false, {7}, 0.25}}, 0}}}}};
  PersonEstimate estimate{observation};
  PersonResult result{observation};
  estimate.solver = result.solver = SolverSummary();
  ScratchFolder folder;
  write_tracked_chunk(folder / "tracked", {.frames = {{5, 0.1, {estimate}, {{}}}}});
  write_result_chunk(folder / "result", {{5, {result}}});

  for (const std::string kind : {"tracked", "result"}) {
    std::set<std::string> expected;
    const auto add_keys = [&](const std::string& prefix, std::string_view keys) {
      for (const std::string_view key : split_words(keys)) expected.insert(prefix + std::string(key));
    };
    add_keys("", "lead_in frames faults");
    add_keys("frames.", "frame people strays");
    add_keys("frames.people.", "views pose status proof id graph_body prominence look");
    add_keys("frames.people.proof.", "energy lower_bound certified solve_seconds");
    add_keys("frames.people.graph_body.", "centre up stature");
    add_keys("frames.people.views.", "crop parts trust timestamp_seconds crop.centre crop.to_top");
    add_keys("frames.people.views.parts.", "candidates chosen guess");
    if (kind == "tracked") {
      add_keys("frames.", "timestamp_seconds people.support");
      add_keys("frames.strays.", "view seen seen.crop seen.parts seen.trust seen.timestamp_seconds");
    } else {
      add_keys("frames.people.", "uncertainty_mm confidence offsets_mm");
    }

    const auto chunk = nlohmann::json::from_msgpack(contents(folder / kind));
    std::set<std::string> paths;
    collect_key_paths(chunk, "", paths);
    EXPECT_EQ(paths, expected) << kind;
    EXPECT_EQ(chunk.at("/frames/0/people/0/views/0/parts/0/candidates/0"_json_pointer),
              nlohmann::json::array({5, 6, 0.5, true, 1.5, false, nlohmann::json::binary({7}), 0.25}));
  }
}

TEST(RunYaml, KeepsCamerasExactlyAndNamesAsText) {
  RunRecord run{.version = "1",
                .recording = "/a: b #c",
                .calibration = "/d",
                .frames = {2, 9, 3},
                .cameras = Scene(1, 2).cameras,
                .footage = {"/e", "/f"},
                .frame_offsets = {0, -6},
                .skeleton = default_skeleton(),
                .settings = default_settings().record};
  run.cameras[0].name = "null";
  run.cameras[1].name = "[\"é\"]";
  ScratchFolder folder;
  const RunRecord stored = read_run(folder.write("run.yaml", format_run(run)));
  EXPECT_EQ(format_run(stored), format_run(run));
  EXPECT_EQ(stored.recording, run.recording);
  EXPECT_EQ(stored.cameras[0].name, "null");
  EXPECT_EQ(stored.cameras[1].rotation, run.cameras[1].rotation);
  EXPECT_THAT([&] { read_run(folder.write("run.yaml", "format: 2")); }, throws_input_error("newer"));
}

TEST(FramesJsonl, HasNullsForUnseenPartsAndForABaselinesProof) {
  const Scene scene;
  PersonResult person = scene.make_result(scene.walker.pose(0));
  person.views[0].parts[0].candidates[0].pixel = {310.204, 288};
  person.views[0].parts[1].selected_index.reset();
  person.status[1] = JointStatus::kInferred;
  const auto json = nlohmann::json::parse(
      frames_jsonl_line({80, {person}}, scene.cameras, default_skeleton()))["people"][0];
  EXPECT_EQ(json["views"]["C1"]["pelvis"].dump(), "[310.2,288.0]");
  EXPECT_TRUE(json["views"]["C1"].at("thorax").is_null());
  EXPECT_EQ(json["status"]["thorax"], "inferred");
  EXPECT_TRUE(json.at("certified").is_null());
  EXPECT_EQ(frames_jsonl_line({81}, scene.cameras, default_skeleton()), "{\"frame\":81,\"people\":[]}\n");
}

void commit_results(const ResultDirectory& target, std::initializer_list<const char*> names,
                    const std::string& text, const OverwritePolicy& policy = {}) {
  const StagedResults staged(target, policy);
  for (const char* name : names) write_bytes(staged.get_directory().path() / name, text);
  staged.commit_results();
}

TEST(StagedResults, ChangeNothingBeforeTheCommit) {
  ScratchFolder directory;
  const ResultDirectory target(directory.path());
  commit_results(target, {"run.yaml", "poses.csv"}, "old");
  {
    const StagedResults staged(target);
    write_bytes(staged.get_directory().poses(), "new");
    EXPECT_THAT([&] { StagedResults{target}; }, throws_input_error("another run"));
  }
  EXPECT_EQ(contents(target.poses()), "old");
}

TEST(StagedResults, DeleteOnlyUnmodifiedFilesOfEarlierCommitsThatAreNoInputs) {
  ScratchFolder directory;
  const ResultDirectory target(directory.path());
  commit_results(target, {"run.yaml", "poses.csv", "mrf/9_0.uai", "angles.csv", "refined_calibration.toml"},
                 "old");
  directory.write("mrf/8_0.uai", "own");
  directory.write("angles.csv", "edited");
  commit_results(target, {"run.yaml", "poses.csv"}, "new",
                 {.force = true, .inputs = {target.refined_calibration()}});
  EXPECT_EQ(contents(target.poses()), "new");
  EXPECT_FALSE(fs::exists(target.graph(9, 0)));
  EXPECT_EQ(contents(target.graph(8, 0)), "own");
  EXPECT_EQ(contents(target.angles()), "edited");
  EXPECT_EQ(contents(target.refined_calibration()), "old");
}

TEST(StagedResults, ReplaceAnEditedFileOnlyIfForcedAndAnInputNever) {
  ScratchFolder directory;
  const ResultDirectory target(directory.path());
  commit_results(target, {"run.yaml", "poses.csv"}, "old");
  directory.write("poses.csv", "edited");
  EXPECT_THAT([&] { commit_results(target, {"run.yaml", "poses.csv"}, "new"); },
              throws_input_error("poses.csv", "edited", "--force"));
  EXPECT_THAT([&] { commit_results(target, {"run.yaml", "poses.csv"}, "new", {true, {target.poses()}}); },
              throws_input_error("poses.csv", "input"));
  EXPECT_EQ(contents(target.run()) + contents(target.poses()), "oldedited");
  EXPECT_FALSE(StagedResults::was_committing(target));
  commit_results(target, {"run.yaml", "poses.csv"}, "new", {.force = true});
  EXPECT_EQ(contents(target.poses()), "new");
}

TEST(StagedResults, RecognizeTheFilesOfVersion010ByNameAndAge) {
  ScratchFolder directory;
  const ResultDirectory target(directory.path());
  for (const char* name : {"mrf/8_0.uai", "mrf/9_0.uai", "mrf/own.uai", "poses.csv", "run.yaml"})
    directory.write(name, "old");
  fs::last_write_time(target.graph(8, 0), fs::last_write_time(target.run()) + std::chrono::minutes(1));
  commit_results(target, {"run.yaml", "poses.csv"}, "new");
  EXPECT_FALSE(fs::exists(target.graph(9, 0)));
  EXPECT_EQ(contents(target.graph(8, 0)) + contents(directory / "mrf/own.uai"), "oldold");
}

}  // namespace
}  // namespace fanpose::test
