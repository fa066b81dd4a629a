#include "fanpose/base/names.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {
namespace {

bool is_separator(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte < 0x80 && std::isalnum(byte) == 0;
}

std::vector<FrameNumber> numbers_in(const std::string& name) {
  // The 3 of .mp3 is no frame, but the 7 of cam1.0007 is.
  const size_t dot = name.rfind('.');
  const bool has_extension = dot != std::string::npos && !is_digit(name[dot + 1]);
  std::vector<FrameNumber> numbers;
  for (const std::string& part : name_parts(has_extension ? name.substr(0, dot) : name)) {
    FrameNumber number = 0;
    if (std::from_chars(part.data(), part.data() + part.size(), number).ec == std::errc())
      numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = to_lower(name);
  std::erase_if(plain, is_separator);
  return plain;
}

std::vector<std::string> name_parts(std::string_view name) {
  std::vector<std::string> parts;
  bool separated = true;
  for (const char letter : to_lower(name)) {
    if (is_separator(letter)) {
      separated = true;
      continue;
    }
    if (separated || is_digit(letter) != is_digit(parts.back().back())) parts.emplace_back();
    if (parts.back() == "0") parts.back().clear();
    parts.back() += letter;
    separated = false;
  }
  return parts;
}

bool natural_less(std::string_view first, std::string_view second) {
  const auto key = [](const std::string& part) {
    return std::pair(is_digit(part[0]) ? part.size() : 0, part);
  };
  return std::ranges::lexicographical_compare(name_parts(first), name_parts(second), {}, key, key);
}

std::map<FrameNumber, std::string> number_names(std::span<const std::string> names, const fs::path& source) {
  std::vector<std::pair<std::vector<FrameNumber>, std::string>> numbered;
  for (const std::string& name : names) {
    if (std::vector<FrameNumber> numbers = numbers_in(name); !numbers.empty())
      numbered.emplace_back(std::move(numbers), name);
  }
  if (numbered.empty() && names.size() == 1) return {{0, names[0]}};
  if (numbered.empty()) throw InputError(source, "has no name with a frame number in it");

  const auto repeats_last_number = [&](const auto& entry) {
    return entry.first.size() > 1 && entry.first.back() == numbered[0].first.back();
  };
  while (numbered.size() > 1 && std::ranges::all_of(numbered, repeats_last_number)) {
    for (auto& [numbers, name] : numbered) numbers.pop_back();
  }
  std::map<FrameNumber, std::string> frames;
  for (const auto& [numbers, name] : numbered) {
    if (const auto [place, is_new] = frames.emplace(numbers.back(), name); !is_new) {
      throw InputError(source, fmt::format("{} and {} are both frame {}; remove or rename one", place->second,
                                           name, place->first));
    }
  }
  return frames;
}

}  // namespace fanpose
