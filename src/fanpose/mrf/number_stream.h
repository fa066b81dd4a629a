#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fanpose/base/text_stream.h"

namespace fanpose::mrf {

/// A text file of one keyword and then numbers. Parsing is most of the time of solving a file, so it is read
/// in stretches that stay in the cache, each parsed on several threads.
class NumberStream {
 public:
  NumberStream(const fs::path& file, uintmax_t max_bytes, int threads);

  [[nodiscard]] const std::string& keyword() const { return keyword_; }

  /// The next number; nothing at the end of the file or at a word that is no number.
  std::optional<double> next() {
    if (index_ == pieces_[piece_].numbers.size() && !advance()) return std::nullopt;
    return pieces_[piece_].numbers[index_++];
  }

  struct Word {
    std::string_view text;  ///< empty at the end of the file
    size_t line = 0;
  };
  /// Where the last number stood, or where next() gave nothing. Slow: it is for error messages.
  [[nodiscard]] Word last_word() const { return word(index_ - 1); }
  [[nodiscard]] Word stopping_word() const { return word(index_); }

 private:
  struct Piece {
    std::string_view text;
    std::vector<double> numbers;
    bool is_whole = true;

    void parse();
  };

  bool advance();
  void parse_stretch(std::string_view text);
  [[nodiscard]] Word word(size_t index) const;

  TextStream file_;
  size_t stretch_bytes_;
  std::string_view stretch_;
  size_t lines_before_ = 0;
  std::string keyword_;
  std::vector<Piece> pieces_;
  size_t piece_ = 0;
  size_t index_ = 0;
};

}  // namespace fanpose::mrf
