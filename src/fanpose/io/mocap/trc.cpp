#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/median.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/text/csv.h"

namespace fanpose {
namespace {

class TrcReader {
 public:
  void add(std::span<const std::string_view> lines, size_t index) {
    const std::string_view line = lines[index];
    const std::string start = plain_name(line.substr(0, 12));
    if (numbers_) {
      add_row(line);
    } else if (start.starts_with("datarate")) {
      const size_t place = line.find_first_of(kSeparators);
      separator_ = place == std::string_view::npos ? ' ' : line[place];
      keys_ = filled_cells(line);
    } else if (start.starts_with("frame") && !settings_.empty()) {
      start_rows(line, lines.subspan(index + 1));
    } else if (settings_.empty()) {
      const std::vector<std::string> values = filled_cells(line);
      for (size_t key = 0; key < std::min(keys_.size(), values.size()); ++key)
        settings_[to_lower(keys_[key])] = values[key];
    }
  }

  PointSequence finish(const fs::path& file) {
    if (!numbers_)
      throw InputError(file, "lacks the rows 'DataRate ...' and 'Frame# Time ...' of a TRC file");
    if (take_.samples.empty()) throw InputError(file, "has no frames");
    std::vector<double> steps;
    for (size_t row = 1; row < take_.timestamps_seconds.size(); ++row)
      steps.push_back(take_.timestamps_seconds[row] - take_.timestamps_seconds[row - 1]);
    // Some programs leave the rate at 0, or forget it when they resample.
    const double measured = 1 / median(steps).value_or(1 / std::max(take_.rate_hz, 1.0));
    if (!(std::abs(take_.rate_hz / measured - 1) < 0.2)) take_.rate_hz = measured;
    return std::move(take_);
  }

 private:
  [[nodiscard]] std::vector<std::string> filled_cells(std::string_view line) const {
    std::vector<std::string> cells = split_cells(line, separator_);
    std::erase(cells, "");
    return cells;
  }

  void start_rows(std::string_view names_line, std::span<const std::string_view> rest) {
    const std::vector<std::string> names = filled_cells(names_line);
    if (names.size() < 3) throw InputError("names no marker");
    take_.names.assign(names.begin() + 2, names.end());
    take_.rate_hz = parse_number(settings_["datarate"]).value_or(0);
    const std::optional<double> unit = parse_length_unit(settings_["units"]);
    if (!unit)
      throw InputError(fmt::format("the Units above are '{:.40}', and not mm, cm or m", settings_["units"]));
    millimetres_per_unit_ = *unit;
    numbers_.emplace(rest, separator_);
  }

  void add_row(std::string_view line) {
    const size_t width = 2 + 3 * take_.names.size();
    const auto row =
        separator_ == ' ' ? std::optional(filled_cells(line)) : row_cells(line, separator_, width);
    if (!row || row->empty() || (take_.samples.empty() && !parse_number(row->front())))
      return;  // X1 Y1 Z1 ...
    if (row->size() != width)
      throw InputError(fmt::format("has {} values instead of {}; with spaces between them, a gap must be NaN",
                                   row->size(), width));
    check_table_size(take_.samples.size() * width);
    const auto number = [&](size_t column) { return numbers_->parse((*row)[column]).value_or(NAN); };

    // Times that were rounded to milliseconds go back onto their rate.
    const double on_rate = std::round(number(1) * take_.rate_hz) / take_.rate_hz;
    const bool was_rounded =
        (*row)[1].size() - (*row)[1].find_last_of(".,") <= 4 && std::abs(on_rate - number(1)) < 5.1e-4;
    const double seconds = was_rounded ? on_rate : number(1);
    const bool rises =
        seconds > (take_.timestamps_seconds.empty() ? -1e12 : take_.timestamps_seconds.back()) &&
        seconds < 1e12;
    if (!rises) throw InputError("the time must rise from row to row");
    take_.timestamps_seconds.push_back(seconds);
    Pose& sample = take_.samples.emplace_back();
    for (size_t column = 2; column < width; column += 3) {
      sample.push_back(to_marker_position(millimetres_per_unit_ *
                                          Vector3d(number(column), number(column + 1), number(column + 2))));
    }
  }

  char separator_ = '\t';
  std::vector<std::string> keys_;
  std::map<std::string, std::string> settings_;
  double millimetres_per_unit_ = 1;
  std::optional<CsvNumbers> numbers_;
  PointSequence take_;
};

}  // namespace

PointSequence read_trc(const fs::path& file) {
  const std::string text = read_text(file, kMaxLargeFileBytes);
  const std::vector<std::string_view> lines = split_lines(text);
  TrcReader reader;
  for (size_t index = 0; index < lines.size(); ++index) {
    try {
      reader.add(lines, index);
    } catch (const InputError& error) {
      throw InputError(file, index + 1, error.what());
    }
  }
  return reader.finish(file);
}

std::string format_trc(const PointSequence& take, const std::string& file_name) {
  const int64_t first_frame = std::llround(take.timestamps_seconds.front() * take.rate_hz) + 1;
  std::string text = fmt::format(
      "PathFileType\t4\t(X/Y/Z)\t{0}\n"
      "DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\tOrigDataRate\tOrigDataStartFrame\tOrigNumFrames\n"
      "{1:.9g}\t{1:.9g}\t{2}\t{3}\tm\t{1:.9g}\t{4}\t{2}\nFrame#\tTime",
      fmt::join(split_words(file_name, "\t\r\n"), " "), take.rate_hz, take.samples.size(), take.names.size(),
      first_frame);
  for (const std::string& name : take.names) text += fmt::format("\t{}\t\t", name);
  text += "\n\t";
  for (size_t marker = 1; marker <= take.names.size(); ++marker)
    text += fmt::format("\tX{0}\tY{0}\tZ{0}", marker);
  text += '\n';
  for (int64_t row = 0; row < std::ssize(take.samples); ++row) {
    text += fmt::format("{}\t{:.7f}", first_frame + row, take.timestamps_seconds[row]);
    for (const std::optional<Vector3d>& point : take.samples[row]) {
      text += point ? fmt::format("\t{:.5f}", fmt::join(Vector3d(*point / 1000), "\t")) : "\tNaN\tNaN\tNaN";
    }
    text += '\n';
  }
  return text;
}

}  // namespace fanpose
