#include "fanpose/pipeline/export.h"

#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/truth_options.h"

namespace fanpose::cli {
namespace {

Vector3d parse_axis(const std::string& text) {
  const std::string name = to_lower(text.starts_with('-') || text.starts_with('+') ? text.substr(1) : text);
  if (name != "x" && name != "y" && name != "z")
    throw InputError("--up takes x, y or z, or one of them with a minus, as in --up=-z");
  return (text.starts_with('-') ? -1 : 1) * Vector3d::Unit(name[0] - 'x');
}

void run_export(const ExportRequest& request) {
  const ExportSummary summary = export_results(request);
  if (summary.up)
    fmt::print("Up            the world's ({:.3g}) is now Y\n",
               fmt::join(Vector3d(*summary.up + Vector3d::Zero()), ", "));
  if (summary.inferred_count > 0)
    fmt::print("Inferred      {} of {} points, {}\n", summary.inferred_count, summary.point_count,
               summary.marks_inferred_points
                   ? "which are marked"
                   : "which this format cannot mark; --min-confidence omits doubtful ones");
  for (const fs::path& file : summary.files) fmt::print("File          {}\n", file.string());
}

}  // namespace

void add_export(CLI::App& app) {
  const auto request = std::make_shared<ExportRequest>();
  CLI::App& command = *app.add_subcommand("export", "Write the poses as TRC, C3D or animated glTF");
  command.add_option("results", request->results, "A folder that detect wrote")->type_name("DIR")->required();
  command.add_option("-o,--output", request->output, "Ends in .trc, .c3d or .glb")
      ->type_name("FILE")
      ->required();
  add_fps_option(command, "--fps", request->fps, "The cameras' frames a second (default: as detected)");
  command
      .add_option_function<std::string>(
          "--up", [request](const std::string& text) { request->up = parse_axis(text); },
          "The world's upward axis, such as z or -y (default: the way the people stand)")
      ->type_name("AXIS");
  command.add_option("--person", request->person, "Only this person (default: all)")->type_name("N");
  command
      .add_option("--min-confidence", request->min_confidence,
                  "Omit joints with a lower confidence (default: 0)")
      ->type_name("P")
      ->check(make_range_validator(0, 1));
  command.add_flag("--force", request->force, "Replace the output if it exists");
  command.footer("Example: fanpose export results -o walk.trc --fps 10");
  command.callback([request] { run_export(*request); });
}

}  // namespace fanpose::cli
