#include "fanpose/pipeline/report.h"

#include <fmt/format.h>

#include "fanpose/io/images/image_files.h"
#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/io/results/chunk_file.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/report/report_folder.h"
#include "fanpose/report/statistics_json.h"

namespace fanpose {

BatchRow write_report(const StoredResults& results, const Capture& capture,
                      std::span<const PointSequence> truth, const ResultDirectory& output,
                      const std::function<void()>& on_frame) {
  constexpr int kJpegQuality = 70;
  using Frames = std::vector<std::pair<FrameNumber, std::vector<PersonDiagnostics>>>;
  const RunRecord& run = results.run;
  const PictureSheet sheet(run.cameras);
  ReaderPool readers(capture, CameraClock());
  const auto publish = [&](size_t chunk) {
    write_report_chunk(results.folder, chunk, output);
    const std::vector<FrameResult> stored = results.frames_of(chunk);
    MultiViewReader reader = readers.acquire_reader(stored.front().frame);
    Frames frames;
    for (const FrameResult& result : stored) {
      std::vector<PersonDiagnostics>& people_diagnostics = frames.emplace_back(result.frame, 0).second;
      for (const PersonResult& person : result.people)
        people_diagnostics.push_back(PersonDiagnostics::of(person, run.cameras));
      if (!run.from_keypoints)
        write_image(output.report_file(fmt::format("{}.jpg", result.frame)),
                    sheet.pack(reader.read(result.frame).get_images()), kJpegQuality);
      on_frame();
    }
    readers.release_reader(std::move(reader), stored.back().frame);
    return frames;
  };

  ReportStatistics review(run, truth);
  std::vector<size_t> chunk_starts = {0};
  ChunkOrderCheck order;
  parallel_for_ordered(run.chunk_count, publish, [&](const Frames& frames) {
    order.add_chunk(results.folder.chunk(chunk_starts.size() - 1), frames.front().first, frames.back().first);
    for (const auto& [frame, people_diagnostics] : frames) review.add(frame, people_diagnostics);
    chunk_starts.push_back(review.frames.size());
  });
  write_bytes(output.angles(), review.angles_csv);
  write_report_page(output, "report", to_json(review, sheet, chunk_starts));
  return BatchRow::of("", review);
}

}  // namespace fanpose
