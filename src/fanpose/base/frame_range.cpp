#include "fanpose/base/frame_range.h"

#include <charconv>

#include "fanpose/base/error.h"

namespace fanpose {

FrameRange FrameRange::parse(std::string_view text) {
  FrameRange range;
  std::string_view rest = text;
  for (FrameNumber* field : {&range.first, &range.last, &range.step}) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), *field);
    if (error == std::errc()) rest.remove_prefix(end - rest.data());
    if (field == &range.step || !rest.starts_with(':')) break;
    rest.remove_prefix(1);
  }
  if (text.find(':') == std::string_view::npos) range.last = range.first;
  if (text.empty() || !rest.empty() || range.first < 0 || range.last < range.first || range.step < 1) {
    throw InputError(fmt::format("--frames takes FIRST:LAST[:STEP], such as 100:199, not '{}'", text));
  }
  return range;
}

}  // namespace fanpose
