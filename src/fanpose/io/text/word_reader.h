#pragma once

#include <string>
#include <vector>

#include "fanpose/base/error.h"
#include "fanpose/base/files.h"
#include "fanpose/base/text.h"

namespace fanpose {

/// The words of a text file one after another, without '#' comments, for formats that ignore layout.
class WordReader {
 public:
  WordReader(fs::path file, uintmax_t max_bytes);
  WordReader(const WordReader&) = delete;
  WordReader& operator=(const WordReader&) = delete;

  [[nodiscard]] bool done() const { return next_ == words_.size(); }
  /// Whether the next word is on the same line as the last.
  [[nodiscard]] bool line_continues() const {
    return !done() && next_ > 0 && words_[next_].line == words_[next_ - 1].line;
  }

  std::string_view word();
  /// The next word in lower case.
  std::string keyword() { return to_lower(word()); }
  double number();

  /// Names the line of the last word read.
  [[nodiscard]] InputError error(std::string_view message) const;

 private:
  struct Word {
    std::string_view text;
    size_t line = 0;
  };
  fs::path file_;
  std::string text_;
  std::vector<Word> words_;
  size_t next_ = 0;
};

}  // namespace fanpose
