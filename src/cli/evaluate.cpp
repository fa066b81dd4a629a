#include "fanpose/pipeline/evaluate.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/truth_options.h"
#include "fanpose/evaluation/matching.h"
#include "fanpose/pipeline/evaluation_plots.h"

namespace fanpose::cli {
namespace {

using Json = nlohmann::ordered_json;

const std::map<std::string, Protocol> kProtocols = {{"all", Protocol::kAll},
                                                    {"limbs", Protocol::kLimbs},
                                                    {"humaneva", Protocol::kHumanEva},
                                                    {"shelf", Protocol::kShelf}};

struct EvaluateArguments {
  std::vector<fs::path> results;
  std::optional<fs::path> plots;
  TruthChoice truth;
  std::string protocol = "all";
  bool json = false;
  bool force = false;
};

Json json_number(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json errors_to_json(const JointErrors& errors) {
  return {{"mpjpe_mm", json_number(errors.world_mm.mean())},
          {"median_mm", json_number(errors.world_mm.median())},
          {"capped_mm", json_number(errors.world_mm.capped_mean(kErrorCapMm))},
          {"coverage", json_number(errors.world_mm.coverage())},
          {"pck50", json_number(errors.world_mm.share_within(50))},
          {"pck150", json_number(errors.world_mm.share_within(150))},
          {"auc", json_number(errors.world_mm.area_under_curve())},
          {"relative_mpjpe_mm", json_number(errors.relative_mm.mean())},
          {"procrustes_mpjpe_mm", json_number(errors.procrustes_mm.mean())},
          {"error_2d_px", json_number(errors.image_px.mean())},
          {"coverage_2d", json_number(errors.image_px.coverage())}};
}

Json to_json(const Evaluation& evaluation, const std::string& protocol) {
  const Scores& scores = evaluation.scores;
  Json json = {{"results", evaluation.name},
               {"protocol", protocol},
               {"recordings", evaluation.recordings},
               {"frames", scores.frames()}};
  json.update(errors_to_json(scores.overall()));
  json["pcp"] = json_number(scores.pcp());
  json["extra_people"] = scores.extra_people();
  json["false_positives"] = scores.false_positives();
  json["id_switches"] = scores.id_switches();
  json["confidence_roc_area"] = json_number(scores.by_confidence().area_under_roc());
  json["reprojection_roc_area"] = json_number(scores.by_reprojection().area_under_roc());
  json["within_uncertainty"] = json_number(scores.within_uncertainty());
  for (const JointErrors& joint : scores.joints()) {
    if (joint.world_mm.true_count == 0) continue;
    Json& own = json["joints"][joint.name] = errors_to_json(joint);
    const std::optional<Vector3d> offset = joint.in_trunk_mm.offset();
    own["offset_mm"] = offset ? Json{offset->x(), offset->y(), offset->z()} : Json();
    own["scatter_mm"] = json_number(joint.in_trunk_mm.scatter());
  }
  if (evaluation.humaneva) {
    json["humaneva"]["error_3d_mm"] = json_number(evaluation.humaneva->world_mm.mean());
    for (const auto& [camera, errors] : evaluation.humaneva->image_px)
      json["humaneva"]["error_2d_px"][camera] = json_number(errors.mean());
  }
  if (evaluation.shelf)
    json["shelf"] = {{"pcp", json_number(evaluation.shelf->pcp())},
                     {"actors", evaluation.shelf->pcp_of_actors()}};
  return json;
}

std::string cell(const std::optional<double>& value) { return value ? fmt::format("{:.1f}", *value) : "-"; }
std::string percent(const std::optional<double>& share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

void print_table(const Evaluation& evaluation) {
  constexpr std::string_view kRow = "{:<12}{:>8}{:>8}{:>8}{:>9}{:>10}{:>9}{:>10}\n";
  const Scores& scores = evaluation.scores;
  const auto print_row = [&](const JointErrors& joint) {
    if (joint.world_mm.true_count == 0) return;
    const std::optional<Vector3d> offset = joint.in_trunk_mm.offset();
    fmt::print(kRow, joint.name, cell(joint.world_mm.mean()), cell(joint.world_mm.median()),
               offset ? cell(offset->norm()) : "-", cell(joint.in_trunk_mm.scatter()),
               percent(joint.world_mm.coverage()), cell(joint.image_px.mean()),
               percent(joint.image_px.coverage()));
  };
  fmt::print(kRow, "joint", "3D mm", "median", "offset", "scatter", "coverage", "2D px", "coverage");
  std::ranges::for_each(scores.joints(), print_row);
  print_row(scores.overall());
  fmt::print("\nFrames: {}. With missing joints counted as {} mm: {} mm. Limbs correct (PCP): {}.\n",
             scores.frames(), kErrorCapMm, cell(scores.overall().world_mm.capped_mean(kErrorCapMm)),
             percent(scores.pcp()));
  const JointErrors& all = scores.overall();
  fmt::print("Pelvis-relative: {} mm. Procrustes: {} mm. PCK at 150 mm: {}. AUC: {}.\n",
             cell(all.relative_mm.mean()), cell(all.procrustes_mm.mean()),
             percent(all.world_mm.share_within(150)), percent(all.world_mm.area_under_curve()));
  fmt::print("False positives: {:.2f} a frame. Identity switches: {}.\n", scores.false_positives(),
             scores.id_switches());
  if (const std::optional<double> area = scores.by_confidence().area_under_roc())
    fmt::print(
        "Area under the ROC curve for joints over {} mm off: {:.3f} by confidence, {:.3f} by reprojection.\n",
        kGrossErrorMm, *area, scores.by_reprojection().area_under_roc().value());
  if (evaluation.humaneva) {
    fmt::print("HumanEva's error: {} mm in 3D", cell(evaluation.humaneva->world_mm.mean()));
    for (const auto& [camera, errors] : evaluation.humaneva->image_px)
      fmt::print(", {} px in {}", cell(errors.mean()), camera);
    fmt::print(".\n");
  }
  if (evaluation.shelf)
    fmt::print("Shelf's PCP: {}. By actor: {:.3f}.\n", percent(evaluation.shelf->pcp()),
               fmt::join(evaluation.shelf->pcp_of_actors(), ", "));
}

void print_comparison(std::span<const Evaluation> evaluations) {
  constexpr std::string_view kRow = "{:>8}{:>8}{:>10}{:>10}{:>12}{:>8}{:>8}{:>8}{:>8}  {}\n";
  fmt::print(kRow, "3D mm", "capped", "coverage", "relative", "Procrustes", "PCK", "AUC", "PCP", "frames",
             "results");
  for (const Evaluation& evaluation : evaluations) {
    const JointErrors& all = evaluation.scores.overall();
    fmt::print(kRow, cell(all.world_mm.mean()), cell(all.world_mm.capped_mean(kErrorCapMm)),
               percent(all.world_mm.coverage()), cell(all.relative_mm.mean()), cell(all.procrustes_mm.mean()),
               percent(all.world_mm.share_within(150)), percent(all.world_mm.area_under_curve()),
               percent(evaluation.scores.pcp()), evaluation.scores.frames(), evaluation.name);
  }
}

void print_notes(const Evaluation& evaluation) {
  for (const std::string& note : evaluation.notes) fmt::print(stderr, "note: {}\n", note);
  if (evaluation.frames_not_run > 0) {
    fmt::print(stderr, "warning: {} frames of the truth were not run, and count as missed\n",
               evaluation.frames_not_run);
  }
  if (evaluation.scores.overall().world_mm.reported.empty()) {
    fmt::print(stderr,
               "warning: no pose is near the truth; is the truth in millimetres, in the calibration's world "
               "frame? --align fits another\n");
  }
}

/// Results may lie where one may only read, which must not cost the scores.
void plot(const EvaluateArguments& arguments, std::span<const Evaluation> evaluations) {
  const ResultDirectory results(arguments.results[0]);
  if (arguments.plots &&
      fs::weakly_canonical(*arguments.plots / "") != fs::weakly_canonical(results.plots() / ""))
    return write_plots(*arguments.plots, "", evaluations, arguments.force);
  try {
    if (evaluations.size() == 1 || arguments.plots)
      write_plots(results.path(), results.plots().filename(), evaluations, arguments.force);
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "warning: no plots: {}; --plots names their directory\n", error.what());
  }
}

void run_evaluate(const EvaluateArguments& arguments) {
  std::vector<Evaluation> evaluations;
  Json all;
  for (const fs::path& results : arguments.results) {
    print_notes(
        evaluations.emplace_back(evaluate(results, arguments.truth, kProtocols.at(arguments.protocol))));
    if (arguments.json) all.push_back(to_json(evaluations.back(), arguments.protocol));
  }
  plot(arguments, evaluations);
  if (arguments.json)
    return fmt::print("{}\n",
                      (all.size() == 1 ? all[0] : all).dump(2, ' ', false, Json::error_handler_t::replace));
  evaluations.size() == 1 ? print_table(evaluations[0]) : print_comparison(evaluations);
}

}  // namespace

void add_evaluate(CLI::App& app) {
  const auto arguments = std::make_shared<EvaluateArguments>();
  CLI::App& command = *app.add_subcommand("evaluate", "Score results against the truth");
  command
      .add_option("results", arguments->results,
                  "A folder that detect wrote, or several to compare; a batch is pooled")
      ->type_name("DIR")
      ->required();
  add_truth_options(command, arguments->truth,
                    "A CSV, TRC or C3D file (default: each recording's own truth)");
  command
      .add_option(
          "--protocol", arguments->protocol,
          "all: every joint (default); limbs: the 12 limb joints; humaneva and shelf add their own scores")
      ->type_name("NAME")
      ->transform(CLI::IsMember(kProtocols, CLI::ignore_case).description(""));
  command
      .add_option("--plots", arguments->plots,
                  "Folder for the SVG plots (default: plots, within a single folder of results)")
      ->type_name("DIR");
  command.add_flag("--force", arguments->force, "Replace plots that were edited");
  command.add_flag("--json", arguments->json, "Print JSON instead of a table");
  command.footer("Example: fanpose evaluate results --truth data/sample/truth.csv");
  command.callback([arguments] { run_evaluate(*arguments); });
}

}  // namespace fanpose::cli
