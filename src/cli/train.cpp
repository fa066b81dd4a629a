#include "fanpose/pipeline/train.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/recording_options.h"
#include "fanpose/base/error.h"

namespace fanpose::cli {
namespace {

struct TrainArguments {
  TrainRequest request;
  RecordingOptions options;
  std::string appearance = "given";
};

void run_train(TrainArguments& arguments) {
  const Stopwatch stopwatch;
  TrainRequest& request = arguments.request;
  request.choice = arguments.options.choice;
  request.config = arguments.options.config;
  request.overrides = arguments.options.overrides;
  request.grows_forest = arguments.appearance == "forest";
  if (!request.grows_forest && !request.backgrounds.empty())
    throw InputError("--background needs --appearance forest");
  TrainingReport report;
  run_with_threads(arguments.options.threads, [&] {
    std::optional<ProgressBar> progress;
    request.on_stage = [&](const std::string& stage, const std::string& unit) {
      progress.emplace(stage, unit);
      return [&](size_t total) { progress->advance(total); };
    };
    report = train(request);
  });
  fmt::print(
      "Learned from  {} poses, in {:.1f} s\nHeld out      {} poses: {:.1f} mm {}, {:.1f} mm after\nModel     "
      "    {}\n",
      report.poses, stopwatch.seconds(), report.held_out_poses, report.before_mm,
      request.grows_forest ? "before the graph's terms were learned" : "before", report.after_mm,
      request.output.string());
}

}  // namespace

void add_train(CLI::App& app) {
  const auto arguments = std::make_shared<TrainArguments>();
  auto& [request, options, appearance] = *arguments;
  CLI::App& command = *app.add_subcommand("train", "Learn a model from recordings that have a truth");
  command
      .add_option("recording", request.recordings,
                  "Folders as for detect, each with a truth.csv, truth.trc or truth.c3d")
      ->type_name("DIR")
      ->required();
  command.add_option("-o,--output", request.output, "Folder for the model")->type_name("DIR")->required();
  command
      .add_option("--appearance", appearance,
                  "given: keep the network or the keypoints (default); forest: learn a detector too")
      ->type_name("KIND")
      ->transform(CLI::IsMember({"given", "forest"}, CLI::ignore_case).description(""));
  command.add_option("--trees", request.forest.trees, "Of the forest (default: 12)")
      ->type_name("N")
      ->check(CLI::Range(1, 200).description(""));
  command
      .add_option("--leaf-size", request.forest.leaf_size, "Larger leaves make a smaller forest (default: 8)")
      ->type_name("N")
      ->check(CLI::Range(2, 200).description(""));
  command.add_option("--seed", request.forest.seed, "Of the forest's random choices (default: 1)")
      ->type_name("N");
  command
      .add_option("--background", request.backgrounds,
                  "A video or a folder of images without people; may be repeated")
      ->type_name("PATH")
      ->allow_extra_args(false);
  options.add_to(command);
  options.add_setting(command, "units", "UNIT",
                      "The calibration's unit: mm, cm, m or its millimetres (default: by the truth)");
  command.add_flag("--force", request.force, "Write into a folder that is not empty");
  command.footer("Example: fanpose train data/sample -o my-model");
  command.callback([arguments] { run_train(*arguments); });
}

}  // namespace fanpose::cli
