#include "fanpose/mrf/number_stream.h"

#include <algorithm>
#include <charconv>
#include <future>

namespace fanpose::mrf {
namespace {

constexpr size_t kPieceBytes = 256 << 10;
constexpr int kMaxThreads = 8;

constexpr auto kIsBlank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };

std::string_view first_word(std::string_view text) {
  const char* start = std::ranges::find_if_not(text, kIsBlank);
  return {start, std::find_if(start, text.end(), kIsBlank)};
}

}  // namespace

void NumberStream::Piece::parse() {
  numbers.clear();
  const char* const end = text.end();
  for (const char* cursor = text.begin(); (cursor = std::find_if_not(cursor, end, kIsBlank)) != end;) {
    double number = 0;
    const auto [after, error] = std::from_chars(cursor + (*cursor == '+' ? 1 : 0), end, number);
    is_whole = error == std::errc() && (after == end || kIsBlank(*after));
    if (!is_whole) return;
    numbers.push_back(number);
    cursor = after;
  }
}

NumberStream::NumberStream(const fs::path& file, uintmax_t max_bytes, int threads)
    : file_(file, max_bytes),
      stretch_bytes_(kPieceBytes * std::min(threads, kMaxThreads)),
      stretch_(file_.read(stretch_bytes_)),
      pieces_(stretch_bytes_ / kPieceBytes) {
  const std::string_view keyword = first_word(stretch_);
  keyword_ = keyword;
  parse_stretch({keyword.end(), stretch_.end()});
}

void NumberStream::parse_stretch(std::string_view text) {
  std::vector<std::future<void>> helpers;
  for (Piece& piece : pieces_) {
    const char* least_end =
        &piece == &pieces_.back() ? text.end() : text.begin() + std::min(text.size(), kPieceBytes);
    piece.text = {text.begin(), std::find_if(least_end, text.end(), kIsBlank)};
    text.remove_prefix(piece.text.size());
    if (&piece == &pieces_.front()) continue;
    helpers.push_back(
        std::async(piece.text.empty() ? std::launch::deferred : std::launch::async, &Piece::parse, &piece));
  }
  pieces_.front().parse();
  for (std::future<void>& helper : helpers) helper.get();
  piece_ = index_ = 0;
}

bool NumberStream::advance() {
  while (index_ == pieces_[piece_].numbers.size()) {
    if (!pieces_[piece_].is_whole || stretch_.empty()) return false;
    index_ = 0;
    if (++piece_ < pieces_.size()) continue;
    lines_before_ += std::ranges::count(stretch_, '\n');
    stretch_ = file_.read(stretch_bytes_);
    parse_stretch(stretch_);
  }
  return true;
}

NumberStream::Word NumberStream::word(size_t index) const {
  const std::string_view text = pieces_[piece_].text;
  std::string_view word = first_word(text);
  for (; index > 0; --index) word = first_word({word.end(), text.end()});
  return {word, 1 + lines_before_ + std::count(stretch_.begin(), word.begin(), '\n')};
}

}  // namespace fanpose::mrf
