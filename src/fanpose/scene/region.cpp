#include "fanpose/scene/region.h"

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {

Region Region::parse(std::string_view text) {
  constexpr const char* kExpected = "all, or ranges in millimetres such as x=-500:500,y=0:2000";
  const auto parse_bound = [&](std::string_view number, double default_value) {
    if (!number.empty() && !parse_number(number)) throw InputError(kExpected);
    return parse_number(number).value_or(default_value);
  };
  const std::string normalized = replace_all(to_lower(text), " ", "");
  Region region;
  if (normalized == "all") return region;
  for (const std::string_view range : split_words(normalized, ",;")) {
    const auto axis = static_cast<Eigen::Index>(std::string_view("xyz").find(range[0]));
    const size_t colon = range.find(':');
    if (axis < 0 || range.find('=') != 1 || colon == std::string_view::npos) throw InputError(kExpected);
    region.min_corner[axis] = parse_bound(range.substr(2, colon - 2), -INFINITY);
    region.max_corner[axis] = parse_bound(range.substr(colon + 1), INFINITY);
    if (region.min_corner[axis] > region.max_corner[axis])
      throw InputError("ranges with the lower bound first, such as x=-500:500");
  }
  if (region.is_everywhere()) throw InputError(kExpected);
  return region;
}

}  // namespace fanpose
