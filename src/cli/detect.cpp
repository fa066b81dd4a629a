#include "fanpose/pipeline/detect.h"

#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/recording_options.h"
#include "cli/summary.h"
#include "fanpose/base/error.h"

namespace fanpose::cli {
namespace {

struct DetectArguments {
  DetectRequest request;
  RecordingOptions options;
};

void run_detect(DetectArguments& arguments) {
  const Stopwatch stopwatch;
  DetectRequest& request = arguments.request;
  request.choice = arguments.options.choice;
  request.settings = arguments.options.settings();
  BatchSummary batch;
  run_with_threads(arguments.options.threads, [&] {
    ProgressBar progress("Finding the subject");
    request.on_frame = [&](size_t total) { progress.advance(total); };
    request.on_warning = [&](const std::string& warning) { progress.warn(warning); };
    batch = detect(request);
  });
  if (request.shard && request.recordings.size() == 1) {
    fmt::print("Shard {0}/{1} is done. Once all are, run: fanpose merge {2} -o {2}\n", request.shard->number,
               request.shard->count, request.output.string());
  } else if (batch.recordings > 0) {
    print_summary(batch.finished, batch.recordings, request.output, stopwatch.seconds());
  }
  batch.throw_failures();
}

}  // namespace

void add_detect(CLI::App& app) {
  const auto arguments = std::make_shared<DetectArguments>();
  auto& [request, options] = *arguments;
  CLI::App& command = *app.add_subcommand("detect", "Find the 3D poses in each frame of some recordings");
  command
      .add_option("recording", request.recordings,
                  "Folders, each with a calibration and a video, images or keypoints for each camera")
      ->type_name("DIR")
      ->required();
  command.add_option("-o,--output", request.output, "Folder for the results")->type_name("DIR")->required();
  options.add_to(command);
  options.add_path(command, "--model", "model.folder", "DIR", "A model that fanpose train wrote");
  options.add_setting(command, "people", "N|all",
                      "How many people to report, the best seen first (default: 1)");
  options.add_setting(command, "region", "x=A:B,y=C:D",
                      "Choose people by where their pelvis is, in mm (default: anywhere)");
  options.add_setting(command, "method", "NAME",
                      "fan (default), the paper's subgradient, or the baselines linear and robust");
  options.add_setting(
      command, "units", "UNIT",
      "The calibration's unit: mm, cm, m or its millimetres (default: by the subject's size)");
  options.add_setting(command, "height", "1.80m", "The subject's height, to check the calibration's scale");
  options.add_switch(command, "--stills", "stills", true, "Treat the frames as unrelated pictures");
  options.add_switch(command, "--no-refine", "refinement.enabled", false,
                     "Keep each frame's own pose, with no fit over time");
  options.add_switch(command, "--refine-rig", "refine_rig", true,
                     "Adjust the cameras to the people, and write the new calibration");
  options.add_switch(command, "--no-rig-check", "check_rig", false,
                     "Go on although the calibration does not fit the people");
  command
      .add_option_function<std::string>(
          "--shard", [&shard = request.shard](const std::string& text) { shard = Shard::parse(text); },
          "Do only this share of the work, for fanpose merge to finish")
      ->type_name("I/N");
  command.add_flag("--save-mrf", request.save_graphs, "Also write each graph as a UAI file");
  command.add_flag("--force", request.force,
                   "Write into a directory with other files or results, and replace edited results");
  command.footer("Example: fanpose detect data/sample -o results");
  command.callback([arguments] { run_detect(*arguments); });
}

}  // namespace fanpose::cli
