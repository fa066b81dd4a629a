#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fanpose {

inline constexpr std::string_view kSeparators = ",;\t|";

/// Rows times columns, since short rows under a wide header take far more memory than their bytes.
inline constexpr size_t kMaxTableValues = 200'000'000;

/// Throws InputError beyond that limit.
void check_table_size(size_t values);

/// A line's cells, trimmed and without their quotes.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// Exactly `width` cells; nothing for an empty row or a comment. Throws InputError if the row is wider.
std::optional<std::vector<std::string>> row_cells(std::string_view line, char separator, size_t width);

/// Reads numbers as one spreadsheet wrote them: with a decimal point or comma, and with or without marks
/// between the thousands.
class CsvNumbers {
 public:
  /// Takes the decimal mark from the first cell that shows it, as "2,5" does and "1,304" does not.
  CsvNumbers(std::span<const std::string_view> lines, char separator);

  /// Nothing for a gap, such as an empty cell or NaN. Throws InputError for text, and for a cell that could
  /// be two numbers.
  [[nodiscard]] std::optional<double> parse(const std::string& cell) const;

 private:
  [[nodiscard]] std::string without_thousands_marks(const std::string& cell) const;

  std::optional<char> decimal_mark_;
};

}  // namespace fanpose
