#include "fanpose/io/results/poses_csv.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/body/point_names.h"
#include "fanpose/io/text/csv.h"

namespace fanpose {
namespace {

/// "Left Knee X" and "LKnee_x" are both l_knee_x.
std::string usual_column(const std::string& cell) {
  const size_t axis = cell.find_last_of(" _-.") + 1;
  const bool is_coordinate = axis > 0 && axis + 1 == cell.size() && cell[axis] >= 'x' && cell[axis] <= 'z';
  return is_coordinate ? normalize_keypoint_name(cell.substr(0, axis)) + '_' + cell[axis] : plain_name(cell);
}

class CsvHeader {
 public:
  /// Nothing unless the line has a frame column and a coordinate's.
  static std::optional<CsvHeader> parse(std::string_view line) {
    for (const char separator : kSeparators) {
      CsvHeader header;
      header.separator_ = separator;
      for (const std::string& cell : split_cells(to_lower(line), separator)) {
        header.names_.push_back(usual_column(cell));
      }
      const auto is_coordinate = [](const std::string& name) { return name.ends_with("_x"); };
      if (std::ranges::count(header.names_, "frame") > 0 && std::ranges::any_of(header.names_, is_coordinate))
        return header;
    }
    return std::nullopt;
  }

  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  [[nodiscard]] std::optional<size_t> column(const std::string& name) const {
    if (std::ranges::count(names_, name) > 1)
      throw InputError(fmt::format("two columns are called {}", name));
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional<size_t>(found - names_.begin());
  }

 private:
  char separator_ = ',';
  std::vector<std::string> names_;
};

class PoseRows {
 public:
  PoseRows(CsvHeader header, std::span<const std::string_view> lines, std::span<const std::string> joints)
      : header_(std::move(header)),
        numbers_(lines, header_.separator()),
        frame_(header_.column("frame").value()),
        person_(header_.column("person")) {
    for (const std::string& joint : joints) {
      std::vector<size_t>& columns = joints_.emplace_back();
      for (const char* axis : {"_x", "_y", "_z"}) {
        if (const std::optional<size_t> column = header_.column(normalize_keypoint_name(joint) + axis))
          columns.push_back(*column);
      }
      if (columns.size() % 3 != 0)
        throw InputError(fmt::format("{0} needs all of the columns {0}_x, {0}_y and {0}_z", joint));
    }
    if (std::ranges::all_of(joints_, &std::vector<size_t>::empty))
      throw InputError(fmt::format("no column is named after a joint, as {}_x would be", joints.front()));
  }

  void add(std::string_view line) {
    const auto row = row_cells(line, header_.separator(), header_.names().size());
    if (!row || to_lower((*row)[frame_]) == "frame") return;  // joined files repeat the header
    const std::vector<std::string>& cells = *row;
    check_table_size(rows_ * std::max(cells.size(), 3 * joints_.size()));
    if (rows_ == 0 && is_units_row(cells)) return;
    const std::optional<FrameNumber> frame = whole_number(number(cells, frame_));
    if (!frame) throw InputError("the frame must be a whole number");
    const std::string person = person_ ? cells[*person_] : "0";
    Pose pose;
    for (const std::vector<size_t>& columns : joints_) pose.push_back(point(cells, columns));
    const int id = ids_.emplace(person, ids_.size()).first->second;
    poses_by_person_.resize(ids_.size());
    if (!poses_by_person_[id].emplace(*frame, std::move(pose)).second) {
      throw InputError(fmt::format("person {:.40} has a second row for frame {}", person, *frame));
    }
    ++rows_;
  }

  /// Moves the rows into one sequence for each person.
  std::vector<PointSequence> release_sequences(std::span<const std::string> joints, double frame_rate_hz) {
    std::vector<PointSequence> people(poses_by_person_.size(),
                                      {{joints.begin(), joints.end()}, frame_rate_hz});
    for (size_t person = 0; person < people.size(); ++person) {
      for (auto& [frame, pose] : poses_by_person_[person])
        people[person].append_frame(frame, std::move(pose));
    }
    return people;
  }

 private:
  [[nodiscard]] bool is_units_row(const std::vector<std::string>& cells) const {
    if (std::ranges::any_of(cells, [](const std::string& cell) { return parse_number(cell).has_value(); }))
      return false;
    for (const std::vector<size_t>& columns : joints_) {
      for (const size_t column : columns) {
        const std::string unit =
            to_lower(fmt::format("{}", fmt::join(split_words(cells[column], "[]() "), "")));
        if (!unit.empty() && unit != "mm")
          throw InputError(fmt::format("gives the unit '{:.40}', but poses must be in mm", unit));
      }
    }
    return true;
  }

  [[nodiscard]] std::optional<double> number(const std::vector<std::string>& cells, size_t column) const {
    try {
      return numbers_.parse(cells[column]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", header_.names()[column], error.what()));
    }
  }

  [[nodiscard]] std::optional<Vector3d> point(const std::vector<std::string>& cells,
                                              const std::vector<size_t>& columns) const {
    Vector3d point = Vector3d::Constant(NAN);
    for (int axis = 0; axis < std::ssize(columns); ++axis)
      point[axis] = number(cells, columns[axis]).value_or(NAN);
    return point.allFinite() ? std::optional(point) : std::nullopt;
  }

  CsvHeader header_;
  CsvNumbers numbers_;
  size_t frame_;
  std::optional<size_t> person_;
  std::vector<std::vector<size_t>> joints_;
  std::map<std::string, int> ids_;
  std::vector<std::map<FrameNumber, Pose>> poses_by_person_;
  size_t rows_ = 0;
};

}  // namespace

std::vector<PointSequence> read_poses_csv(const fs::path& file, std::span<const std::string> joints,
                                          double frame_rate_hz) {
  const std::string text = read_text(file, kMaxLargeFileBytes);
  std::optional<PoseRows> rows;
  size_t line_number = 0;
  try {
    const std::vector<std::string_view> lines = split_lines(text);
    for (const std::string_view line : lines) {
      ++line_number;
      if (rows) {
        rows->add(line);
      } else if (std::optional<CsvHeader> header = CsvHeader::parse(line)) {
        rows.emplace(std::move(*header), std::span(lines).subspan(line_number), joints);
      }
    }
  } catch (const InputError& error) {
    throw InputError(file, line_number, error.what());
  }
  if (!rows)
    throw InputError(file,
                     fmt::format("has no header like 'frame,person,{0}_x,{0}_y,{0}_z,...'", joints.front()));
  return rows->release_sequences(joints, frame_rate_hz);
}

std::vector<std::string> read_joint_names(const fs::path& file) {
  const std::string text = read_text(file, kMaxLargeFileBytes);
  std::vector<std::string> joints;
  for (const std::string_view line : split_lines(text)) {
    const std::optional<CsvHeader> header = CsvHeader::parse(line);
    if (!header) continue;
    const std::vector<std::string> cells = split_cells(to_lower(line), header->separator());
    for (size_t column = 0; column < cells.size(); ++column) {
      if (header->names()[column].ends_with("_x"))
        joints.push_back(fmt::to_string(fmt::join(
            split_words(std::string_view(cells[column]).substr(0, cells[column].size() - 1), " _-.:"), "_")));
    }
    break;
  }
  return joints;
}

std::string poses_csv_header(std::span<const std::string> joints) {
  std::string header = "frame,person";
  for (const std::string& joint : joints) header += fmt::format(",{0}_x,{0}_y,{0}_z", joint);
  return header + '\n';
}

std::string poses_csv_row(FrameNumber frame, int person, const Pose& pose) {
  std::string row = fmt::format("{},{}", frame, person);
  for (const std::optional<Vector3d>& point : pose) {
    row += point ? fmt::format(",{:.2f},{:.2f},{:.2f}", point->x(), point->y(), point->z()) : ",,,";
  }
  return row + '\n';
}

}  // namespace fanpose
