#include "fanpose/pipeline/evaluation_plots.h"

#include "fanpose/io/results/result_directory.h"
#include "fanpose/io/results/staged_results.h"
#include "fanpose/plot/plot.h"

namespace fanpose {

void write_plots(const fs::path& output, const fs::path& subdirectory,
                 std::span<const Evaluation> evaluations, bool force) {
  Plot time{"",
            evaluations[0].recordings > 1 ? "Frame, one recording after another" : "Frame",
            "Mean joint error (mm)",
            {},
            Plot::Style::kLines};
  Plot joints{"", "", "Mean error (mm)", {}, Plot::Style::kBars};
  Plot curve{"", "Threshold (mm)", "Joints within it (%)", {}, Plot::Style::kLines};
  for (const Evaluation& evaluation : evaluations) {
    for (Plot* plot : {&time, &joints, &curve})
      plot->series.push_back({evaluations.size() > 1 ? evaluation.name : ""});
    for (const auto& [frame, error] : evaluation.frame_errors_mm) {
      std::vector<Plot::Point>& points = time.series.back().points;
      points.push_back(
          {evaluation.recordings > 1 ? static_cast<double>(points.size()) : static_cast<double>(frame),
           error.value_or(NAN)});
    }
    for (const JointErrors& joint : evaluation.scores.joints()) {
      if (joint.world_mm.true_count == 0) continue;
      const auto place = std::ranges::find(joints.categories, joint.name) - joints.categories.begin();
      if (place == std::ssize(joints.categories)) joints.categories.push_back(joint.name);
      joints.series.back().points.push_back(
          {static_cast<double>(place), joint.world_mm.mean().value_or(NAN)});
    }
    for (int limit = 0; limit <= 150; limit += 5)
      curve.series.back().points.push_back(
          {1.0 * limit, 100 * evaluation.scores.overall().world_mm.share_within(limit).value_or(NAN)});
  }
  const std::array plots = {&time, &joints, &curve};
  const StagedResults staged(ResultDirectory(output), {force});
  for (size_t index = 0; index < plots.size(); ++index)
    write_bytes(staged.get_directory().path() / subdirectory / ResultDirectory::kPlotNames[index],
                format_svg(*plots[index]));
  staged.commit_files();
}

}  // namespace fanpose
