#include "fanpose/pipeline/synth.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/progress_bar.h"

namespace fanpose::cli {
namespace {

struct SynthArguments {
  SynthRequest request;
  int threads = 0;
};

void run_synth(SynthArguments& arguments) {
  run_with_threads(arguments.threads, [&] {
    ProgressBar progress("Rendering the room");
    arguments.request.on_frame = [&](size_t total) { progress.advance(total); };
    synthesize(arguments.request);
  });
  fmt::print("Recording     {}\n", arguments.request.output.string());
}

}  // namespace

void add_synth(CLI::App& app) {
  const auto arguments = std::make_shared<SynthArguments>();
  SynthRequest& request = arguments->request;
  CLI::App& command =
      *app.add_subcommand("synth", "Render a recording of a walking figure, with exact truth");
  command.add_option("-o,--output", request.output, "A new folder for the recording")
      ->type_name("DIR")
      ->required();
  command.add_option("--seed", request.seed, "Chooses the figure, the room and the cameras")
      ->capture_default_str();
  command.add_option("--frames", request.frames, "Number of frames")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
  command.add_option("--views", request.views, "Number of cameras")
      ->capture_default_str()
      ->check(CLI::Range(2, 64));
  command.add_option("--fps", request.fps, "Frames a second of the walk")
      ->capture_default_str()
      ->check(make_range_validator(0.01, 1000));
  command.add_flag("--grey", request.grey, "Grey images");
  add_threads_option(command, arguments->threads);
  command.footer("Example: fanpose synth -o walk --seed 7 --frames 100");
  command.callback([arguments] { run_synth(*arguments); });
}

}  // namespace fanpose::cli
