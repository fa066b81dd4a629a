#include "cli/progress_bar.h"

#include <cmath>

#include <fmt/format.h>
#include <unistd.h>

namespace fanpose::cli {

ProgressBar::ProgressBar(const std::string& first_words, std::string unit)
    : unit_(std::move(unit)), is_terminal_(isatty(STDERR_FILENO) == 1) {
  if (is_terminal_) fmt::print(stderr, "{}", first_words);
}

ProgressBar::~ProgressBar() { erase_line(); }

void ProgressBar::erase_line() const {
  if (is_terminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::advance(size_t total_frames) {
  constexpr size_t kBarWidth = 24;
  const std::scoped_lock lock(mutex_);
  const double seconds = stopwatch_.seconds();
  // The rate counts from the first frame, since loading and the survey do not recur.
  total_frames = std::max(total_frames, done_ + 1);  // it may be an estimate
  if (++done_ == 1) first_frame_seconds_ = seconds;
  if (done_ == 1 || seconds - shown_seconds_ < (is_terminal_ ? 0.1 : 10)) return;
  shown_seconds_ = seconds;
  const double rate = static_cast<double>(done_ - 1) / std::max(1e-3, seconds - first_frame_seconds_);
  const long seconds_left = std::lround(static_cast<double>(total_frames - done_) / rate);
  erase_line();
  fmt::print(stderr, "[{:<{}}] {}/{} {}, {:.1f} a second, {}:{:02} left{}",
             std::string(kBarWidth * done_ / total_frames, '#'), kBarWidth, done_, total_frames, unit_, rate,
             seconds_left / 60, seconds_left % 60, is_terminal_ ? "" : "\n");
}

void ProgressBar::warn(const std::string& warning) {
  const std::scoped_lock lock(mutex_);
  erase_line();
  fmt::print(stderr, "warning: {}\n", warning);
}

}  // namespace fanpose::cli
