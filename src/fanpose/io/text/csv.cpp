#include "fanpose/io/text/csv.h"

#include <algorithm>
#include <set>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

/// With an ASCII minus, and without spaces between the thousands.
std::string plain_spelling(std::string cell) {
  for (const auto& [from, to] : {std::pair<std::string_view, const char*>{"\u2212", "-"},
                                 {"\u00A0", " "},
                                 {"\u202F", " "},
                                 {"'", " "}}) {
    cell = replace_all(cell, from, to);
  }
  return cell;
}

/// Whether the mark at `place` has one to three digits before it and exactly three after.
bool may_group_thousands(std::string_view cell, size_t place) {
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view before = cell.substr(0, place);
  const size_t digits_before = before.size() - (before.find_last_not_of(kDigits) + 1);
  return digits_before >= 1 && digits_before <= 3 && before != "0" && before != "-0" &&
         std::min(cell.find_first_not_of(kDigits, place + 1), cell.size()) == place + 4;
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (letter == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

std::optional<std::vector<std::string>> row_cells(std::string_view line, char separator, size_t width) {
  std::vector<std::string> cells = split_cells(line, separator);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.empty() || cells[0].starts_with('#')) return std::nullopt;
  if (cells.size() > width)
    throw InputError(fmt::format("has {} cells, but the header has {}", cells.size(), width));
  cells.resize(width);
  return cells;
}

void check_table_size(size_t values) {
  if (values > kMaxTableValues)
    throw InputError(
        fmt::format("the table is over the limit of {} million values", kMaxTableValues / 1'000'000));
}

CsvNumbers::CsvNumbers(std::span<const std::string_view> lines, char separator) {
  bool has_commas = false;
  for (const std::string_view line : lines) {
    for (const std::string& cell : split_cells(line, separator)) {
      const size_t place = cell.find_last_of(".,");
      if (place == std::string::npos || !parse_number(cell)) continue;
      if (!may_group_thousands(cell, place)) {
        decimal_mark_ = cell[place];
        return;
      }
      has_commas |= cell[place] == ',';
    }
  }
  if (!has_commas && separator != ';') decimal_mark_ = '.';
}

std::optional<double> CsvNumbers::parse(const std::string& cell) const {
  static const std::set<std::string> gaps = {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"};
  const bool is_plain = decimal_mark_ == '.' && cell.find(',') == std::string::npos;
  std::optional<double> value = is_plain ? parse_number(cell) : std::nullopt;
  if (!value) value = parse_number(without_thousands_marks(plain_spelling(cell)));
  if (value || gaps.contains(to_lower(cell))) return value;
  throw InputError(fmt::format("'{:.40}' is not a plain number", cell));
}

std::string CsvNumbers::without_thousands_marks(const std::string& cell) const {
  std::string digits;
  for (size_t place = 0; place < cell.size(); ++place) {
    const char letter = cell[place];
    const bool groups = (letter == '.' || letter == ',' || letter == ' ') && letter != decimal_mark_ &&
                        may_group_thousands(cell, place);
    if (groups && letter != ' ' && !decimal_mark_) {
      throw InputError(fmt::format(
          "'{:.40}' may have a decimal mark or a mark between thousands; save it with two decimals", cell));
    }
    if (!groups) digits += letter;
  }
  return digits;
}

}  // namespace fanpose
