#include "fanpose/pipeline/fingerprint.h"

#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fanpose/base/text.h"

namespace fanpose {

std::string compute_run_fingerprint(const RunRecord& run, const Capture& capture) {
  std::string facts = format_run(run);
  const auto add_file = [&](const fs::path& file) {
    std::error_code ignored;
    facts += fmt::format(
        "{} {} {}\n", file.filename().string(), fs::file_size(file, ignored),
        std::chrono::nanoseconds(
            std::chrono::file_clock::to_sys(fs::last_write_time(file, ignored)).time_since_epoch())
            .count());
  };
  for (const CaptureView& view : capture.views) std::ranges::for_each(view.location.files, add_file);
  for (const auto& [key, text] : run.settings) {
    if (key.starts_with("model.")) add_file(text);
  }
  return compute_digest(facts);
}

std::string compute_batch_fingerprint(const TextMap& settings, const FrameRange& frames) {
  return compute_digest(fmt::format("{} {} {} {}", settings, frames.first, frames.last, frames.step));
}

}  // namespace fanpose
