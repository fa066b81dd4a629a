#include "cli/summary.h"

#include <fmt/ranges.h>

#include "fanpose/base/cpu_meter.h"
#include "fanpose/base/median.h"

namespace fanpose::cli {

namespace {

/// Returns one value, or the range of several.
std::string format_range(std::span<const double> values, int decimal_count) {
  const std::string min_text = fmt::format("{:.{}f}", std::ranges::min(values), decimal_count);
  const std::string max_text = fmt::format("{:.{}f}", std::ranges::max(values), decimal_count);
  return min_text == max_text ? min_text : fmt::format("{} to {}", min_text, max_text);
}

void print_recording_facts(std::span<const RecordingSummary> recordings) {
  std::vector<double> heights_m;
  std::vector<double> rates_hz;
  size_t other_people_frame_count = 0;
  for (const RecordingSummary& recording : recordings) {
    for (const double stature_mm : recording.statures_mm) heights_m.push_back(stature_mm / 1000);
    if (recording.estimated_fps) rates_hz.push_back(*recording.estimated_fps);
    other_people_frame_count += recording.other_people_frame_count;
  }
  if (!heights_m.empty()) fmt::print("Height        {} m, by the bone lengths\n", format_range(heights_m, 2));
  if (other_people_frame_count > 0)
    fmt::print("Others        {} frames show people who are not reported; choose with --people or --region\n",
               other_people_frame_count);
  if (!rates_hz.empty())
    fmt::print("Frame rate    about {} a second, estimated from the motion; give the true rate with --fps\n",
               format_range(rates_hz, 0));
}

}  // namespace

void print_summary(const DetectionSummary& summary, size_t recordings, const fs::path& output,
                   double seconds) {
  fmt::print("Frames        {}{}, {} with a person, in {:.1f} s\n", summary.frames,
             recordings > 1 ? fmt::format(" of {} recordings", recordings) : "", summary.frames_with_person,
             seconds);
  print_recording_facts(summary.recordings);
  if (const std::optional<double> solve_seconds = median(summary.solve_seconds)) {
    const size_t graphs = summary.solve_seconds.size();
    fmt::print("Certified     {} of {} ({}%), median solve {:.2f} ms\n", summary.certified, graphs,
               100 * summary.certified / graphs, 1000 * *solve_seconds);
  }
  if (const double networks = CpuMeter::networks.seconds(); networks > 0) {
    const double decoding = CpuMeter::decoding.seconds();
    fmt::print("CPU time      {:.2f} s decoding, {:.2f} s in the networks, {:.2f} s on the rest\n", decoding,
               networks, std::max(0.0, CpuMeter::process_seconds() - decoding - networks));
  }
  std::vector<std::string> errors;
  errors.reserve(summary.cameras.size());
  for (const CameraSummary& camera : summary.cameras) {
    errors.push_back(camera.points == 0
                         ? camera.name + " unused"
                         : fmt::format("{} {:.1f} px", camera.name,
                                       camera.reprojection_sum_px / static_cast<double>(camera.points)));
  }
  fmt::print("Reprojection  {}\nResults       {}\n", fmt::join(errors, ", "), output.string());
}

}  // namespace fanpose::cli
