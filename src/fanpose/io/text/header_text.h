#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "fanpose/base/text.h"

namespace fanpose {

/// The start of a text file, for recognizing its format by keywords in any letter case. NUL bytes are
/// ignored, so that a UTF-16 file reaches its reader, which says how to save it.
class HeaderText {
 public:
  explicit HeaderText(std::string_view bytes) : text_(to_lower(bytes)) { std::erase(text_, '\0'); }

  /// The keywords must be in lower case.
  [[nodiscard]] bool contains_any(auto... keywords) const { return (text_.contains(keywords) || ...); }

  [[nodiscard]] bool has_line_starting_with(auto... keywords) const {
    return std::ranges::any_of(
        split_lines(text_), [&](std::string_view line) { return (trim(line).starts_with(keywords) || ...); });
  }

 private:
  std::string text_;
};

}  // namespace fanpose
