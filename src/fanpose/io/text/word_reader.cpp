#include "fanpose/io/text/word_reader.h"

namespace fanpose {

WordReader::WordReader(fs::path file, uintmax_t max_bytes)
    : file_(std::move(file)), text_(read_text(file_, max_bytes)) {
  size_t number = 0;
  for (const std::string_view line : split_lines(text_)) {
    ++number;
    for (const std::string_view word : split_words(line.substr(0, line.find('#'))))
      words_.push_back({word, number});
  }
}

std::string_view WordReader::word() {
  if (done()) throw error("the file ends too early");
  return words_[next_++].text;
}

double WordReader::number() {
  const std::string_view text = word();
  if (const std::optional<double> value = parse_number(text)) return *value;
  throw error(fmt::format("expected a number, not '{:.40}'", text));
}

InputError WordReader::error(std::string_view message) const {
  return {file_, next_ == 0 ? 1 : words_[next_ - 1].line, message};
}

}  // namespace fanpose
