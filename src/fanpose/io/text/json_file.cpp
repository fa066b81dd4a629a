#include "fanpose/io/text/json_file.h"

#include <cmath>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {

nlohmann::json read_json(const fs::path& file, uintmax_t max_bytes) {
  try {
    return nlohmann::json::parse(replace_all(read_text(file, max_bytes), "NaN", "null"));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(file, fmt::format("is not valid JSON: {:.200}", cause.substr(cause.find(']') + 2)));
  }
}

const nlohmann::json& member(const nlohmann::json& object, std::string_view key) {
  static const nlohmann::json nothing;
  if (!object.is_object()) return nothing;
  if (const auto found = object.find(key); found != object.end()) return *found;
  for (const auto& item : object.items()) {
    if (to_lower(item.key()) == to_lower(key)) return item.value();
  }
  return nothing;
}

std::vector<double> numbers_of(const nlohmann::json& node) {
  std::vector<double> numbers;
  // A value that is no array iterates over itself, and null over nothing.
  for (const nlohmann::json& row : node) {
    if (row.is_null()) numbers.push_back(NAN);
    for (const nlohmann::json& item : row) {
      if (item.is_string()) {
        numbers.push_back(parse_number(item.get_ref<const std::string&>()).value_or(NAN));
      } else {
        numbers.push_back(item.is_number() ? item.get<double>() : NAN);
      }
    }
  }
  return numbers;
}

}  // namespace fanpose
