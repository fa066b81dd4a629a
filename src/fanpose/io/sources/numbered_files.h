#pragma once

#include <map>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "fanpose/base/names.h"

namespace fanpose {

/// Files with one frame each, numbered by number_names().
class NumberedFiles {
 public:
  /// `files` must not be empty, and must be in one directory.
  explicit NumberedFiles(std::span<const fs::path> files) : directory_(files.front().parent_path()) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), &fs::path::filename);
    names_ = number_names(names, directory_);
    frames_.assign_range(names_ | std::views::keys);
  }

  [[nodiscard]] const std::vector<FrameNumber>& get_frames() const { return frames_; }
  [[nodiscard]] fs::path get_path(FrameNumber frame) const { return directory_ / names_.at(frame); }

 private:
  fs::path directory_;
  std::map<FrameNumber, std::string> names_;
  std::vector<FrameNumber> frames_;
};

}  // namespace fanpose
