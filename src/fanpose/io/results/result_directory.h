#pragma once

#include <array>
#include <utility>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/base/frame_range.h"

namespace fanpose {

/// Where one recording's results lie.
class ResultDirectory {
 public:
  explicit ResultDirectory(fs::path path) : path_(std::move(path)) {}

  /// The folder itself if it holds results, or else those of a batch below it. Throws InputError if none.
  static std::vector<ResultDirectory> find_all(const fs::path& path);

  /// Returns the results in `path` and in all directories below it.
  static std::vector<ResultDirectory> list_below(const fs::path& path);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] bool exists() const { return fs::exists(run()) && fs::exists(poses()); }

  [[nodiscard]] fs::path run() const { return path_ / "run.yaml"; }
  [[nodiscard]] fs::path batch() const { return path_ / "batch.yaml"; }
  [[nodiscard]] fs::path poses() const { return path_ / "poses.csv"; }
  [[nodiscard]] fs::path frames() const { return path_ / "frames.jsonl"; }
  [[nodiscard]] fs::path refined_calibration() const { return path_ / "refined_calibration.toml"; }
  [[nodiscard]] fs::path chunk(size_t index) const;
  [[nodiscard]] fs::path graph(FrameNumber frame, int person) const;
  [[nodiscard]] fs::path overlay(FrameNumber frame) const;
  [[nodiscard]] fs::path overlay_video() const { return path_ / "overlays.mp4"; }

  [[nodiscard]] fs::path report() const { return path_ / "report.html"; }
  [[nodiscard]] fs::path report_file(const std::string& name) const { return path_ / "report" / name; }
  [[nodiscard]] fs::path angles() const { return path_ / "angles.csv"; }
  [[nodiscard]] fs::path plots() const { return path_ / "plots"; }
  static constexpr std::array kPlotNames = {"error_over_time.svg", "error_by_joint.svg", "pck.svg"};

  /// Returns the files that `detect` writes, apart from the chunks and graphs.
  [[nodiscard]] std::vector<fs::path> list_result_files() const {
    return {run(), poses(), frames(), refined_calibration()};
  }

 private:
  fs::path path_;
};

}  // namespace fanpose
