#include "fanpose/pipeline/fit_layout.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "fanpose/base/error.h"
#include "fanpose/pipeline/settings.h"

namespace fanpose::cli {
namespace {

struct FitLayoutArguments {
  std::vector<fs::path> motions;
  fs::path output;
  std::optional<fs::path> skeleton;
  bool force = false;
};

void run_fit_layout(const FitLayoutArguments& arguments) {
  check_output_file(arguments.output, arguments.force);
  const size_t clips = fit_layout_to_motions(
      arguments.motions, arguments.skeleton ? *arguments.skeleton : Settings::load().skeleton,
      arguments.output);
  fmt::print("Clips         {}\nLayout        {}\n", clips, arguments.output.string());
}

}  // namespace

void add_fit_layout(CLI::App& app) {
  const auto arguments = std::make_shared<FitLayoutArguments>();
  CLI::App& command =
      *app.add_subcommand("fit-layout", "Learn how joints lie relative to each other from motion capture");
  command.add_option("motion", arguments->motions, "BVH or AMC files, or folders of them")
      ->type_name("PATH")
      ->required();
  command.add_option("-o,--output", arguments->output, "The layout to write, for the setting model.layout")
      ->type_name("FILE")
      ->required();
  command
      .add_option("--skeleton", arguments->skeleton,
                  "The joints to fit (default: configs/skeletons/body15.yaml)")
      ->type_name("FILE");
  command.add_flag("--force", arguments->force, "Replace the output if it exists");
  command.footer("Example: fanpose fit-layout cmu-mocap -o layout.yaml");
  command.callback([arguments] { run_fit_layout(*arguments); });
}

}  // namespace fanpose::cli
