#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <set>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/keypoints/keypoint_format.h"
#include "fanpose/io/keypoints/keypoint_table.h"
#include "fanpose/io/text/csv.h"
#include "fanpose/io/text/header_text.h"

namespace fanpose {
namespace {

/// The rows above the numbers, which say what each column holds.
class DeepLabCutHeader {
 public:
  /// Returns whether the line was the header's last.
  bool add(std::string_view line) {
    for (const char candidate : kSeparators) {
      std::vector<std::string> cells = split_cells(line, candidate);
      const std::string kind = to_lower(cells[0]);
      if (kind == "individuals") owners_ = cells;
      if (kind == "bodyparts") parts_ = cells;
      if (kind != "coords") continue;
      separator = candidate;
      while (cells.back().empty()) cells.pop_back();
      assign_columns(cells);
      return true;
    }
    return false;
  }

  /// x, y and likelihood; 0 for a column that is not there.
  using Columns = std::array<size_t, 3>;

  char separator = ',';
  size_t width = 0;
  size_t index_width = 0;  ///< labelled data gives an image's path in up to three columns
  std::vector<std::string> points;
  std::vector<std::map<size_t, Columns>> individuals;  ///< each one's columns, by point

 private:
  static size_t find_or_add_name(std::vector<std::string>& names, const std::string& name, size_t max_count) {
    const size_t index = std::ranges::find(names, name) - names.begin();
    if (index == max_count)
      throw InputError(
          fmt::format("has over {} individuals or {} body parts", kMaxPeoplePerFrame, kMaxPointsPerPerson));
    if (index == names.size()) names.push_back(name);
    return index;
  }

  void assign_columns(const std::vector<std::string>& coords) {
    static const std::map<std::string, size_t> slots = {
        {"x", 0}, {"y", 1}, {"likelihood", 2}, {"score", 2}, {"confidence", 2}};
    if (parts_.empty()) throw InputError("the row 'bodyparts' must come before 'coords'");
    width = coords.size();
    parts_.resize(width);
    owners_.resize(width);
    std::vector<std::string> owners;
    for (size_t column = 1; column < width; ++column) {
      const auto slot = slots.find(to_lower(coords[column]));
      if (to_lower(coords[column]) == "z")
        throw InputError("holds 3D points, but a camera's file has x, y and likelihood");
      if (slot == slots.end()) continue;
      // A spreadsheet may merge the cells of a name that repeats.
      for (std::vector<std::string>* row : {&parts_, &owners_}) {
        if ((*row)[column].empty() && index_width > 0) (*row)[column] = (*row)[column - 1];
      }
      if (index_width == 0) index_width = column;
      if (owners_[column] == "single") continue;  // points that belong to nobody
      const size_t owner = find_or_add_name(owners, owners_[column], kMaxPeoplePerFrame);
      individuals.resize(owners.size());
      size_t& index =
          individuals[owner][find_or_add_name(points, parts_[column], kMaxPointsPerPerson)][slot->second];
      if (index != 0) throw InputError(fmt::format("{:.40} has two columns {}", parts_[column], slot->first));
      index = column;
    }
    for (const auto& individual : individuals) {
      for (const auto& [point, columns] : individual) {
        if (columns[0] == 0 || columns[1] == 0)
          throw InputError(fmt::format("{:.40} needs both x and y", points[point]));
      }
    }
    if (points.empty()) throw InputError("has no columns x and y");
  }

  std::vector<std::string> owners_;
  std::vector<std::string> parts_;
};

/// Joined files repeat the header.
bool is_header_row(const std::string& first_cell) {
  static const std::set<std::string> kinds = {"scorer", "individuals", "bodyparts", "coords"};
  return kinds.contains(to_lower(first_cell));
}

FrameNumber parse_row_frame(const std::string& index, const CsvNumbers& numbers) {
  const bool names_an_image =
      contains(index, ".") && std::isalpha(static_cast<unsigned char>(index.back())) != 0;
  if (names_an_image) return number_names(std::array{index}, index).begin()->first;
  const std::optional<FrameNumber> frame = whole_number(numbers.parse(index));
  if (!frame || *frame < 0) throw InputError("the first column must be the frame's number");
  return *frame;
}

/// DeepLabCut's CSV, of one individual or several, with or without likelihoods.
std::unique_ptr<KeypointSource> open_deeplabcut_csv(std::span<const fs::path> files) {
  const fs::path& file = files.front();
  const std::string text = read_text(file, kMaxLargeFileBytes);
  const std::vector<std::string_view> lines = split_lines(text);
  DeepLabCutHeader header;
  std::optional<CsvNumbers> numbers;
  std::map<FrameNumber, KeypointFrame> frames;
  size_t line_number = 0;
  try {
    for (const std::string_view line : lines) {
      ++line_number;
      if (!numbers) {
        if (header.add(line)) numbers.emplace(std::span(lines).subspan(line_number), header.separator);
        continue;
      }
      const auto cells = row_cells(line, header.separator, header.width);
      if (!cells || is_header_row((*cells)[0])) continue;
      check_table_size(frames.size() *
                       std::max(header.width, 3 * header.individuals.size() * header.points.size()));
      const auto [row, is_new] =
          frames.try_emplace(parse_row_frame((*cells)[header.index_width - 1], *numbers));
      if (!is_new) throw InputError(fmt::format("frame {} has a second row", row->first));
      const auto value = [&](size_t column) {
        return column == 0 ? 1 : numbers->parse((*cells)[column]).value_or(NAN);
      };
      for (const auto& individual : header.individuals) {
        Pose2D pose(header.points.size());
        for (const auto& [point, columns] : individual)
          pose[point] = Keypoint::of(value(columns[0]), value(columns[1]), value(columns[2]));
        add_person_keypoints(row->second, std::move(pose), file);
      }
    }
  } catch (const InputError& error) {
    throw InputError(file, line_number, error.what());
  }
  if (!numbers) throw InputError(file, "lacks DeepLabCut's header rows 'bodyparts' and 'coords'");
  return make_keypoint_table(file, frames, header.points);
}

bool matches_deeplabcut_header(std::string_view bytes) {
  const HeaderText header(bytes);
  // With many people, the first row alone is longer than `bytes`.
  if (header.has_line_starting_with("scorer,", "scorer;", "scorer\t", "\"scorer\"")) return true;
  return header.contains_any("bodyparts", "coords") && header.contains_any("scorer", "bodyparts");
}

}  // namespace

KeypointFormat describe_deeplabcut_format() {
  return {.name = "DeepLabCut CSV",
          .extensions = {".csv", ".tsv", ".txt"},
          .matches_header = matches_deeplabcut_header,
          .open_source = open_deeplabcut_csv};
}

}  // namespace fanpose
