#include "fanpose/pipeline/visualize.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/frames_option.h"
#include "cli/progress_bar.h"
#include "cli/truth_options.h"

namespace fanpose::cli {
namespace {

struct VisualizeArguments {
  VisualizeRequest request;
  int threads = 0;
};

void run_visualize(VisualizeArguments& arguments) {
  Visualization made;
  run_with_threads(arguments.threads, [&] {
    ProgressBar progress("Drawing");
    arguments.request.on_frame = [&](size_t total) { progress.advance(total); };
    arguments.request.on_warning = [&](const std::string& warning) { progress.warn(warning); };
    made = visualize(arguments.request);
  });
  if (made.page) fmt::print("Report        {}\n", made.page->string());
  const std::vector<ResultDirectory>& folders = made.with_overlays;
  if (folders.empty())
    return fmt::print("Pictures      none, since the recording is long; name frames with --frames\n");
  fmt::print("Pictures      {}\nVideo         {}\n", folders.front().overlay(0).parent_path().string(),
             folders.front().overlay_video().string());
  if (folders.size() > 1)
    fmt::print("              and likewise for {} more recordings\n", folders.size() - 1);
}

}  // namespace

void add_visualize(CLI::App& app) {
  const auto arguments = std::make_shared<VisualizeArguments>();
  VisualizeRequest& request = arguments->request;
  CLI::App& command = *app.add_subcommand(
      "visualize", "Write a report to explore in a browser, with pictures and a video of the parts");
  command.add_option("results", request.results, "A folder that detect wrote")->type_name("DIR")->required();
  command
      .add_option("-o,--output", request.output,
                  "Directory for the report and the pictures (default: that of the results)")
      ->type_name("DIR");
  command.add_flag("--force", request.force, "Replace files that were edited");
  add_truth_options(command, request.truth, "A CSV, TRC or C3D file (default: each recording's own truth)");
  command.add_option("--recording", request.recording, "Where the recording is now, if it has moved")
      ->type_name("DIR");
  add_frames_option(command, request.frames);
  command.add_flag("--candidates", request.candidates, "Mark every candidate");
  command.add_option("--heatmap", request.heatmap_part, "Show this part's heatmap")->type_name("PART");
  command.add_option("--epipolar", request.epipolar_part, "Show this part's epipolar lines")
      ->type_name("PART");
  add_threads_option(command, arguments->threads);
  command.footer("Example: fanpose visualize results --heatmap l_wrist --epipolar l_wrist");
  command.callback([arguments] { run_visualize(*arguments); });
}

}  // namespace fanpose::cli
