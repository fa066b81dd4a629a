#include <fmt/format.h>

#include "fanpose/parallel/parallel.h"
#include "support/random_scene.h"

namespace fanpose::test {
namespace {

bool is_failure(const SceneScore& score) {
  return !score.alarm.empty() || score.false_pose_count > 0 || score.extra_identity_count > 0 ||
         score.mean_error_mm > score.plain_error_mm + 1;
}

void print_family(const char* name, std::span<const SceneScore> scores) {
  const auto sum = [&](auto get_value) {
    double total = 0;
    for (const SceneScore& score : scores) total += static_cast<double>(std::invoke(get_value, score));
    return total;
  };
  const auto count = static_cast<double>(scores.size());
  fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f}% | {:.0f}% |\n", name, count, sum(is_failure),
             sum(&SceneScore::mean_error_mm) / count, sum(&SceneScore::plain_error_mm) / count,
             100 * sum(&SceneScore::confident_wrong_count) / sum(&SceneScore::confident_count),
             100 * sum(&SceneScore::accurate_confident_count) / sum(&SceneScore::accurate_count));
}

}  // namespace

/// Prints each scene that fails, and a table by family. `output_directory` keeps the recordings and their
/// results.
void score_scenes(size_t first_seed, size_t count, const fs::path& output_directory) {
  std::vector<SceneScore> scores(count);
  run_with_threads(get_available_thread_count(), [&] {
    parallel_for(count, [&](size_t index) {
      scores[index] =
          score_scene(RandomScene(first_seed + index), output_directory / std::to_string(first_seed + index));
    });
  });
  std::map<size_t, std::vector<SceneScore>> families;
  for (size_t index = 0; index < count; ++index) {
    const SceneScore& score = scores[index];
    const RandomScene scene(first_seed + index);
    const auto family = static_cast<size_t>(scene.family);
    families[family].push_back(score);
    if (is_failure(score))
      fmt::print("seed {} ({}, {} views): {:.1f} mm, plain {:.1f} mm, {} false poses, {} extra ids {}\n",
                 first_seed + index, RandomScene::kFamilyNames[family], scene.cameras.size(),
                 score.mean_error_mm, score.plain_error_mm, score.false_pose_count,
                 score.extra_identity_count, score.alarm);
  }
  fmt::print(
      "\n| Family | Scenes | Failed | Error, mm | Plain, mm | Over 150 mm at confidence 0.9 | Within 50 mm "
      "with confidence 0.9 |\n|---|---|---|---|---|---|---|\n");
  for (const auto& [family, family_scores] : families)
    print_family(RandomScene::kFamilyNames[family], family_scores);
}

}  // namespace fanpose::test

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("usage: score_scenes FIRST_SEED COUNT [OUTPUT_DIRECTORY]");
  const fanpose::test::ScratchFolder scratch;
  fanpose::test::score_scenes(std::stoul(argv[1]), std::stoul(argv[2]), argc > 3 ? argv[3] : scratch.path());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
