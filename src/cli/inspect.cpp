#include "fanpose/pipeline/inspect.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/recording_options.h"
#include "fanpose/base/error.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose::cli {
namespace {

struct InspectArguments {
  fs::path path;
  RecordingOptions options;
  bool json = false;
};

std::string_view lens_name(const Lens& lens) {
  if (lens.fisheye) return "fisheye";
  return lens.coefficients[5] != 0 || lens.coefficients[6] != 0 || lens.coefficients[7] != 0 ? "rational"
                                                                                             : "pinhole";
}

void print_inspection_json(const Inspection& found) {
  nlohmann::ordered_json json;
  for (const auto& [name, text] : found.facts) json[name] = text;
  for (size_t view = 0; view < found.cameras.size(); ++view) {
    const Camera& camera = found.cameras[view];
    const Vector3d centre = camera.centre();
    nlohmann::ordered_json& entry = json["cameras"].emplace_back(
        nlohmann::ordered_json{{"name", camera.name},
                               {"size", {camera.width_px, camera.height_px}},
                               {"lens", lens_name(camera.lens)},
                               {"focal_px", {camera.intrinsics(0, 0), camera.intrinsics(1, 1)}},
                               {"principal_point_px", {camera.intrinsics(0, 2), camera.intrinsics(1, 2)}},
                               {"position", {centre.x(), centre.y(), centre.z()}}});
    if (!found.rig) continue;
    entry.update({{"footage", found.footage[view].first},
                  {"holds", found.footage[view].second},
                  {"lag_frames", found.rig->frame_offsets[view]},
                  {"error_statures", found.rig->view_errors_statures[view].value_or(NAN)}});
  }
  if (found.rig) {
    json.update({{"instants_checked", found.rig->sample_count},
                 {"pairs", nlohmann::json::array()},
                 {"faults", nlohmann::json::array()}});
    for (const auto& [first, second, median_px] : found.rig->pair_errors)
      json["pairs"].push_back(
          {{"cameras", nlohmann::json::array({found.cameras[first].name, found.cameras[second].name})},
           {"epipolar_error_px", median_px}});
    for (const RigFault& fault : found.rig->faults) {
      std::vector<std::string> names(fault.views.size());
      std::ranges::transform(fault.views, names.begin(),
                             [&](size_t view) { return found.cameras[view].name; });
      json["faults"].push_back(
          {{"kind", std::array{"convention", "resized", "swapped", "moved", "lag", "mirrored",
                               "inconsistent"}[static_cast<size_t>(fault.kind)]},
           {"cameras", names},
           {"cause", fault.cause},
           {"remedy", fault.remedy},
           {"error_before_statures", fault.error_before_statures},
           {"error_after_statures", fault.error_after_statures}});
    }
  }
  json["warnings"] = found.warnings;
  fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_rig(const RigReport& rig, std::span<const Camera> cameras, size_t name_width) {
  if (rig.sample_count == 0)
    return fmt::print("\nNo two cameras show a person at once, so the rig could not be checked.\n");
  fmt::print(
      "\nEpipolar error in pixels, and each camera's reprojection error relative to the stature, over {} "
      "frames:\n{:{}}",
      rig.sample_count, "", name_width);
  for (const Camera& camera : cameras)
    fmt::print(" {:>{}}", camera.name, std::max<size_t>(camera.name.size(), 6));
  fmt::print(" residual\n");
  for (size_t row = 0; row < cameras.size(); ++row) {
    fmt::print("{:{}}", cameras[row].name, name_width);
    for (size_t column = 0; column < cameras.size(); ++column) {
      const auto pair = std::ranges::find_if(rig.pair_errors, [&](const PairError& one) {
        return one.first_view == std::min(row, column) && one.second_view == std::max(row, column);
      });
      fmt::print(" {:>{}}", pair == rig.pair_errors.end() ? "-" : fmt::format("{:.1f}", pair->median_px),
                 std::max<size_t>(cameras[column].name.size(), 6));
    }
    fmt::print("{:>9}\n", rig.view_errors_statures[row]
                              ? fmt::format("{:.1f}%", 100 * *rig.view_errors_statures[row])
                              : "nobody");
  }
  fmt::print("\n");
  for (const RigFault& fault : rig.faults)
    fmt::print("Fault: {}.\nRemedy: {}. That takes the residual from {:.1f}% to {:.1f}%.\n", fault.cause,
               fault.remedy, 100 * fault.error_before_statures, 100 * fault.error_after_statures);
  if (rig.faults.empty())
    fmt::print("No fault found.{}\n", rig.has_high_error ? " The views disagree, but no single change to the "
                                                           "rig corrects that: the detections may be poor."
                                                         : "");
}

void print_inspection(const Inspection& found) {
  for (const auto& [name, text] : found.facts) fmt::print("{:<14}{}\n", name, text);
  if (found.cameras.empty()) return;
  const size_t name_width =
      std::ranges::max(found.cameras, {}, [](const Camera& camera) { return camera.name.size(); })
          .name.size() +
      1;
  fmt::print("\n");
  for (size_t view = 0; view < found.cameras.size(); ++view) {
    const Camera& camera = found.cameras[view];
    fmt::print(
        "{:{}} {}, {}, focal length {:.0f} px, at ({:.4g})\n", camera.name, name_width,
        camera.width_px > 0 ? fmt::format("{}x{}", camera.width_px, camera.height_px) : "size not stated",
        lens_name(camera.lens), camera.intrinsics(0, 0),
        fmt::join(Vector3d(camera.centre() + Vector3d::Zero()), ", "));
    if (found.rig)
      fmt::print("{:{}} {}: {}\n", "", name_width, found.footage[view].first, found.footage[view].second);
  }
  if (found.rig) print_rig(*found.rig, found.cameras, name_width);
}

void run_inspect(const InspectArguments& arguments) {
  Inspection found;
  run_with_threads(arguments.options.threads, [&] {
    found = inspect(arguments.path, arguments.options.choice, arguments.options.settings());
  });
  for (const std::string& warning : found.warnings) fmt::print(stderr, "warning: {}\n", warning);
  arguments.json ? print_inspection_json(found) : print_inspection(found);
  std::fflush(stdout);
  if (found.lacks_calibration)
    throw InputError(arguments.path, "has no calibration; name one with --calibration");
  if (found.rig && !found.rig->faults.empty()) throw InputError(arguments.path, "the rig has a fault");
}

}  // namespace

void add_inspect(CLI::App& app) {
  const auto arguments = std::make_shared<InspectArguments>();
  CLI::App& command = *app.add_subcommand(
      "inspect", "Say what a recording or a file holds, and whether the calibration fits the people");
  command
      .add_option("path", arguments->path,
                  "A recording, or a calibration, video, keypoint file or motion file")
      ->type_name("PATH")
      ->required();
  arguments->options.add_to(command);
  command.add_flag("--json", arguments->json, "Print JSON instead of text");
  command.footer("Example: fanpose inspect data/sample");
  command.callback([arguments] { run_inspect(*arguments); });
}

}  // namespace fanpose::cli
