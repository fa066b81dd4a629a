#include "fanpose/pipeline/write_stage.h"

#include "fanpose/estimation/person_estimator.h"
#include "fanpose/io/results/chunk_file.h"
#include "fanpose/io/results/frames_jsonl.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/mrf/uai.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

/// One window's part of the files that are written in order.
struct WindowOutput {
  std::string poses_csv;
  std::string frames_jsonl;
  DetectionSummary summary;
};

WindowOutput write_window(std::vector<WindowRefiner::ChunkResults> chunks, const RunRecord& run,
                          const ResultDirectory& directory, const RunContext& context) {
  const PersonEstimator estimator(run.cameras, context.models, context.settings.estimator);
  WindowOutput output;
  for (auto& [chunk, frames] : chunks) {
    for (const FrameResult& frame : frames) {
      output.summary.add(frame, run.cameras);
      output.frames_jsonl += frames_jsonl_line(frame, run.cameras, run.skeleton);
      for (const PersonResult& person : frame.people) {
        output.poses_csv += poses_csv_row(frame.frame, person.id, person.pose_mm);
        if (context.saves_graphs)
          write_bytes(directory.graph(frame.frame, person.id),
                      mrf::format_uai(estimator.build_mrf(person).graph));
      }
    }
    write_result_chunk(directory.chunk(chunk), std::move(frames));
  }
  return output;
}

}  // namespace

DetectionSummary write_results(const WindowRefiner& refiner, const RunRecord& run,
                               const ResultDirectory& directory, const RunContext& context) {
  DetectionSummary summary;
  OutputFile poses_file(directory.poses());
  OutputFile frames_file(directory.frames());
  poses_file.write(poses_csv_header(run.skeleton.names()));
  parallel_for_ordered(
      refiner.get_window_count(),
      [&](size_t window) { return write_window(refiner.refine_window(window), run, directory, context); },
      [&](const WindowOutput& output) {
        poses_file.write(output.poses_csv);
        frames_file.write(output.frames_jsonl);
        summary.add(output.summary);
      });
  return summary;
}

}  // namespace fanpose
