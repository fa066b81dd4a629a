#include "cli/program.h"

namespace fanpose::test {
namespace {

TEST(FetchModels, CopiesOnlyIntactNetworksIntoTheCache) {
  SKIP_WITHOUT_NETWORKS();
  ScratchFolder folder;
  const auto fetch = [&](const fs::path& source) {
    return run({"env", "FANPOSE_CACHE=" + (folder / "cache").string(), FANPOSE_PROGRAM, "fetch-models",
                "--from", source});
  };
  fs::copy(source_path("models/weights"), folder / "stick");
  std::string bytes = contents(folder / "stick/pose_detection.tflite");
  bytes[1000] ^= 1;
  folder.write("stick/pose_detection.tflite", bytes);
  EXPECT_THAT(fetch(folder / "stick").err, HasSubstr("has no intact pose_detection.tflite\n"));
  EXPECT_FALSE(fs::exists(folder / "cache/pose_detection.tflite"));

  run({"tar", "czf", folder / "pose.tgz", "-C", source_path("models"), "weights/pose_detection.tflite"});
  EXPECT_EQ(fetch(folder / "pose.tgz").status, 0);
  EXPECT_EQ(contents(folder / "cache/pose_detection.tflite"),
            contents(source_path("models/weights/pose_detection.tflite")));
}

TEST(CompiledNetworks, ChangeNoResultWhetherCachedDamagedOrUnwritable) {
  SKIP_WITHOUT_NETWORKS();
  ScratchFolder folder;
  const auto detect = [&](const fs::path& cache) {
    EXPECT_EQ(run({"env", "FANPOSE_CACHE=" + cache.string(), FANPOSE_PROGRAM, "detect",
                   source_path("data/sample"), "-o", folder / "out", "--frames", "0", "--config", "fast"})
                  .status,
              0);
    return contents(folder / "out/frames.jsonl");
  };
  const std::string first = detect(folder / "cache");
  EXPECT_THAT(contents(folder / "out/run.yaml"), HasSubstr("blazepose-full"));
  const std::vector<fs::directory_entry> compiled = list_folder(folder / "cache/compiled");
  ASSERT_EQ(compiled.size(), 2);
  const fs::file_time_type written = fs::last_write_time(compiled[0]);
  EXPECT_EQ(detect(folder / "cache"), first);
  EXPECT_EQ(fs::last_write_time(compiled[0]), written);
  for (const fs::directory_entry& file : compiled)
    write_bytes(file, contents(file).replace(100'000, 100'000, 100'000, 0));
  EXPECT_EQ(detect(folder / "cache"), first);
  EXPECT_EQ(detect(folder.write("a file", "")), first);
}

TEST(Help, OfEveryCommandHasAnExample) {
  const std::string help = output_of({"--help"});
  const std::vector<std::string_view> lines =
      split_lines(std::string_view(help).substr(help.find("Subcommands:")));
  int commands = 0;
  for (const std::string_view line : lines) {
    if (!line.starts_with("  ") || line.starts_with("   ")) continue;
    const std::string name(split_words(line, " ")[0]);
    EXPECT_THAT(output_of({name, "--help"}), HasSubstr("Example: fanpose " + name));
    ++commands;
  }
  EXPECT_GE(commands, 11);
}

}  // namespace
}  // namespace fanpose::test
