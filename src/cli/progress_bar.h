#pragma once

#include <mutex>
#include <string>

#include "fanpose/base/stopwatch.h"

namespace fanpose::cli {

/// Shows frames done, rate and time left on standard error: in place on a terminal, and every ten seconds in
/// a log. Any thread may call it.
class ProgressBar {
 public:
  /// A terminal shows `first_words` until the first frame is done.
  explicit ProgressBar(const std::string& first_words, std::string unit = "frames");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance(size_t total_frames);
  void warn(const std::string& warning);

 private:
  void erase_line() const;

  std::mutex mutex_;
  std::string unit_;
  bool is_terminal_;
  Stopwatch stopwatch_;
  size_t done_ = 0;
  double first_frame_seconds_ = 0;
  double shown_seconds_ = 0;
};

}  // namespace fanpose::cli
