#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fanpose {

std::string to_lower(std::string_view text);

std::string_view trim(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Lines that end in LF, CRLF or CR, empty ones included.
std::vector<std::string_view> split_lines(std::string_view text);

/// The non-empty runs between separators.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t\r\n");

/// The finite number that is the whole of `text`, written with a decimal point or a decimal comma.
std::optional<double> parse_number(std::string_view text);

/// The number, if it is whole and small enough to count frames with.
std::optional<int64_t> whole_number(std::optional<double> number);

/// The name that the fewest edits turn `name` into. `known` must not be empty.
std::string nearest_name(std::string_view name, std::span<const std::string> known);

/// Returns the 64-bit XXH3 hash in hexadecimal, which is the same on every platform. It is not cryptographic.
std::string compute_digest(std::string_view bytes);
inline constexpr size_t kDigestLength = 16;

}  // namespace fanpose
