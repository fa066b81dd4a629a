#include <cstdlib>

#include <fmt/ranges.h>

#include "cli/program.h"
#include "fanpose/base/random.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/io/results/result_directory.h"

namespace fanpose::test {
namespace {

/// Runs on recordings that may not be redistributed, and skips where they are absent.
class RealData : public ::testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_NETWORKS();
    const char* folder = std::getenv("FANPOSE_REAL_DATA");
    data_ = folder != nullptr ? folder : source_path("../shared/data");
    if (fs::exists(data_)) return;
    ASSERT_EQ(std::getenv("FANPOSE_REQUIRE_REAL_DATA"), nullptr) << data_ << " is missing";
    GTEST_SKIP() << "set FANPOSE_REAL_DATA to run this";
  }

  /// Detects, and returns the number of people found, whose graphs must all be certified.
  size_t detect(const std::vector<fs::path>& recordings) {
    std::vector<std::string> arguments = {"detect", "-o", out_};
    const bool saves_graphs = !fs::exists(recordings[0] / "C1.csv");
    if (saves_graphs) arguments.emplace_back("--save-mrf");
    arguments.insert(arguments.end(), recordings.begin(), recordings.end());
    output_of(arguments);
    size_t count = 0;
    for (const ResultDirectory& results : ResultDirectory::find_all(out_)) {
      const std::vector<Json> people = people_in(results.path());
      for (const Json& person : people) EXPECT_EQ(person["certified"], true);
      if (saves_graphs) {
        const Json frame = Json::parse(split_lines(contents(results.frames())).at(0));
        expect_toulbar2_agrees(results.graph(frame.at("frame"), 0), frame.at("people").at(0));
      }
      count += people.size();
    }
    return count;
  }

  void detect_all(const fs::path& set) {
    const std::vector<fs::directory_entry> recordings = list_folder(data_ / set);
    fs::remove_all(out_);
    detect({recordings.begin(), recordings.end()});
  }

  /// Returns the numeric scores only. Looking up one that is null or absent then throws, whereas a JSON null
  /// would compare as less than any limit.
  std::map<std::string, double> score_limbs(const std::string& truth = "") {
    std::vector<std::string> arguments = {"evaluate", out_, "--json", "--protocol", "limbs"};
    if (!truth.empty()) arguments.push_back("--truth=" + (data_ / truth).string());
    std::map<std::string, double> scores;
    const Json printed = Json::parse(output_of(arguments));
    for (const auto& [key, value] : printed.items()) {
      if (value.is_number()) scores[key] = value.get<double>();
    }
    return scores;
  }

  void expect_a_useful_confidence() {
    const auto scores = score_limbs();
    EXPECT_GE(scores.at("confidence_roc_area"), 0.86);
    EXPECT_GT(scores.at("confidence_roc_area"), scores.at("reprojection_roc_area"));
  }

  fs::path data_;
  ScratchFolder folder_;
  fs::path out_ = folder_ / "out";
};

TEST_F(RealData, Football) {
  detect_all("football/test");
  EXPECT_LE(score_limbs().at("capped_mm"), 57);
  EXPECT_GE(score_limbs().at("pcp"), 0.97);
  expect_a_useful_confidence();
}

TEST_F(RealData, HumanEva) {
  EXPECT_EQ(detect({data_ / "humaneva/images/S1_Walking"}), 1);
  EXPECT_LE(score_limbs().at("capped_mm"), 38.2);
}

TEST_F(RealData, FullFrameDetections) {
  detect_all("humaneva/fullframe");
  EXPECT_LE(score_limbs().at("capped_mm"), 81);
  expect_a_useful_confidence();
}

TEST_F(RealData, CroppedDetectionsAlsoWithOneViewsSidesOftenSwapped) {
  detect_all("humaneva/cropped");
  const double untouched = score_limbs().at("capped_mm");
  EXPECT_LE(untouched, 55);

  Random random(1);
  fs::copy(data_ / "humaneva/cropped", folder_ / "swapped", fs::copy_options::recursive);
  for (const fs::directory_entry& take : list_folder(folder_ / "swapped")) {
    const fs::path file = take.path() / "C2.csv";
    const std::string text = contents(file);
    const std::vector<std::string_view> lines = split_lines(text);
    const std::vector<std::string_view> names = split_words(lines[1], ",");
    std::string swapped;
    for (size_t row = 0; row < lines.size(); ++row) {
      std::vector<std::string_view> cells = split_words(lines[row], ",");
      const bool swaps = row > 2 && random.uniform(0, 1) < 0.3;
      for (size_t left = 1; swaps && left < names.size(); left += 3) {
        if (names[left].starts_with("l_"))
          std::swap_ranges(
              &cells[left], &cells[left + 2],
              cells.begin() +
                  (std::ranges::find(names, "r" + std::string(names[left].substr(1))) - names.begin()));
      }
      swapped += fmt::format("{}\n", fmt::join(cells, ","));
    }
    fs::remove(file);
    write_bytes(file, swapped);
  }
  detect_all(folder_ / "swapped");
  EXPECT_LT(score_limbs().at("capped_mm"), untouched + 2);
}

TEST_F(RealData, AModelOfOneWalkServesTheSubjectsOtherTakes) {
  for (const auto& [subject, limit] : {std::pair{"S1_", 33}, {"S2_", 35}}) {
    const fs::path walk = data_ / "humaneva/cropped" / (std::string(subject) + "Walking");
    output_of({"train", walk, "-o", folder_ / subject});
    std::vector<std::string> call = {"detect", "-o", out_, "--model", folder_ / subject};
    for (const fs::directory_entry& take : list_folder(walk.parent_path())) {
      if (take.path() != walk && take.path().filename().string().starts_with(subject))
        call.push_back(take.path());
    }
    fs::remove_all(out_);
    output_of(call);
    EXPECT_LE(score_limbs().at("capped_mm"), limit) << subject;
  }
}

TEST_F(RealData, FourShardsOfATakeGiveTheSameBytes) {
  const fs::path take = data_ / "humaneva/fullframe/S1_Walking";
  detect({take});
  for (const char* shard : {"1/4", "2/4", "3/4", "4/4"})
    output_of({"detect", take, "-o", folder_ / "shards", "--shard", shard});
  output_of({"merge", folder_ / "shards", "-o", folder_ / "merged"});
  for (const char* file : {"poses.csv", "frames.jsonl"})
    EXPECT_EQ(contents(out_ / file), contents(folder_ / "merged" / file));
}

TEST_F(RealData, Shelf) {
  EXPECT_THAT(output_of({"detect", data_ / "shelf", "-o", out_, "--people", "all"}), HasSubstr("(100%)"));
  const auto scores = score_limbs();
  EXPECT_LE(scores.at("capped_mm"), 45);
  EXPECT_GE(scores.at("pcp"), 0.985);
  EXPECT_LE(scores.at("id_switches"), 2);
  EXPECT_LE(scores.at("extra_people"), 1.5);
}

TEST_F(RealData, Pose2SimsTwoPeopleKeepTheirIds) {
  output_of({"detect", data_ / "pose2sim/multi", "-o", out_, "--people", "2"});
  const std::vector<PointSequence> poses =
      read_poses_csv(out_ / "poses.csv", std::vector<std::string>{"pelvis"});
  for (int frame = 1; frame < 100; ++frame) {
    for (const int id : {0, 1})
      EXPECT_LT((find_poses(poses, frame).at(id)[0].value() - find_poses(poses, frame - 1).at(id)[0].value())
                    .norm(),
                80)
          << frame;
  }
}

TEST_F(RealData, Pose2SimFollowsTheManAndNotTheBystander) {
  EXPECT_EQ(detect({data_ / "pose2sim/single"}), 100);
  const auto scores = score_limbs("pose2sim/single/pose2sim_result.csv");
  EXPECT_LE(scores.at("median_mm"), 55);
  EXPECT_EQ(scores.at("coverage"), 1);
}

TEST_F(RealData, BrownAndOpenCapHaveAPersonInEveryFrame) {
  EXPECT_EQ(detect({data_ / "brown", data_ / "opencap"}), 2 + 360);
}

TEST_F(RealData, OpenCapsSlightLagIsNoFault) {
  const Outcome outcome = fanpose({"inspect", data_ / "opencap"});
  EXPECT_EQ(outcome.status, 0);
  // The offset lies between two frames, and the network's precision, which depends on the processor, decides.
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex("--sync cam1=-[67] "));
}

TEST_F(RealData, HardCasesHaveEveryoneOnceWithinALimit) {
  const std::map<std::string, double> limits_mm = {
      {"ankles-in-one-view", 45}, {"four-overhead", 8},       {"group-in-a-grid", 10},
      {"human36m-order", 8},      {"lying-feet-first", 10},   {"noisy-standing", 13},
      {"one-hip-hidden", 13},     {"overhead-and-side", 9},   {"people-in-turn", 9},
      {"row-of-dancers", 13},     {"twenty-people-table", 16}};
  for (const auto& [name, limit_mm] : limits_mm) {
    const Outcome outcome = fanpose({"detect", data_ / "hard-cases" / name, "-o", out_, "--force", "--people",
                                     "all", "--fps", name.contains("overhead") ? "60" : "30"});
    ASSERT_EQ(outcome.err, "") << name;
    const auto scores = score_limbs();
    EXPECT_LT(scores.at("capped_mm"), limit_mm) << name;
    EXPECT_EQ(scores.at("extra_people") + scores.at("id_switches"), 0) << name;
  }
  EXPECT_THAT(fanpose({"detect", data_ / "hard-cases/facing-cameras", "-o", out_, "--force"}).err,
              HasSubstr("nearly on one line"));
}

TEST_F(RealData, InspectReadsOtherToolsFiles) {
  int read = 0;
  for (const auto& entry : fs::recursive_directory_iterator(data_ / "formats")) {
    if (entry.is_directory() || entry.path().extension() == ".md" ||
        contains(entry.path().string(), "hdPose3d"))
      continue;
    EXPECT_THAT(output_of({"inspect", entry.path()}),
                ::testing::AnyOf(HasSubstr(" camera"), HasSubstr("frames")))
        << entry;
    ++read;
  }
  EXPECT_GE(read, 21);
}

TEST_F(RealData, QualisysAgreesWithItsConversion) {
  const auto cameras_of = [&](const char* file) {
    return Json::parse(output_of({"inspect", data_ / file, "--json"}))["cameras"];
  };
  const Json original = cameras_of("formats/qualisys/Calib.qca.txt");
  const Json converted = cameras_of("pose2sim/single/calibration/Calib_qualisys.toml");
  for (size_t view = 0; view < 4; ++view) {
    EXPECT_NEAR(original[view]["principal_point_px"][1].get<double>(),
                converted[view]["principal_point_px"][1].get<double>(), 1e-3);
    for (size_t axis = 0; axis < 3; ++axis)
      EXPECT_NEAR(original[view]["position"][axis].get<double>(),
                  1000 * converted[view]["position"][axis].get<double>(), 0.01);
  }
}

TEST_F(RealData, KeypointRecordingsRaiseNoAlarm) {
  for (const char* set : {"humaneva/cropped", "humaneva/fullframe", "humaneva/deepcut"}) {
    for (const fs::directory_entry& take : list_folder(data_ / set)) output_of({"inspect", take.path()});
  }
  EXPECT_THAT(output_of({"inspect", data_ / "shelf"}), HasSubstr("BODY_25,"));
  EXPECT_THAT(output_of({"inspect", data_ / "pose2sim/single", "--source", "keypoints"}),
              HasSubstr("BODY_25B,"));
}

TEST_F(RealData, PublicModelsHaveTheirKnownOptima) {
  const std::string table = contents(data_ / "mrf/optima.tsv");
  int solved = 0;
  for (const std::string_view line : split_lines(table)) {
    const std::vector<std::string_view> cells = split_words(line, "\t");
    if (cells.at(4) != "optimal" || contains(cells[0], "pedigree9")) continue;
    const Json result = Json::parse(output_of({"solve", data_ / "mrf" / cells[0], "--json"}));
    EXPECT_EQ(result["certified"], true) << cells[0];
    const double optimum = parse_number(cells.at(5)).value();
    EXPECT_NEAR(result["energy"].get<double>(), optimum, 2e-6 * std::max(1.0, std::abs(optimum))) << cells[0];
    ++solved;
  }
  EXPECT_GE(solved, 27);
}

TEST_F(RealData, BoundsOfModelsThatStayOpenAreValid) {
  for (const auto& [file, known_energy] :
       {std::pair{"pedigree9.uai.xz", 282.996596}, {"didNotconverge1.uai.xz", 30248.969284}}) {
    for (const char* method : {"fan", "newton", "quasi-newton", "fista"}) {
      const Json result = Json::parse(output_of(
          {"solve", data_ / "mrf/higherorder" / file, "--json", "--method", method, "--time-limit", "0.5"}));
      EXPECT_LE(result.at("lower_bound").get<double>(), known_energy) << file << method;
    }
  }
}

TEST_F(RealData, TheShippedLayoutIsWhatFitLayoutMakes) {
  output_of({"fit-layout", data_ / "cmu-mocap", "-o", out_});
  EXPECT_EQ(contents(out_), contents(source_path("models/layout.yaml")));
}

}  // namespace
}  // namespace fanpose::test
