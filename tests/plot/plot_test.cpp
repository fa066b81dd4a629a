#include "fanpose/plot/plot.h"

#include <cmath>

#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(Plot, SpansItsAxesSkipsInfinitiesAndKeepsNamesAsText) {
  const std::string svg =
      format_svg({"<b>a&b", "x", "y", {{"bound", {{0.001, -HUGE_VAL}, {0.01, 0}, {1, 6}}}}});
  EXPECT_THAT(svg, AllOf(HasSubstr("d='M90.0 380.0h0H690.0V60.0'"), HasSubstr(">&#60;b&#62;a&#38;b<")));
  EXPECT_THAT(format_svg({"empty", "x", "y", {{"none", {}}}}), ::testing::Not(HasSubstr("nan")));
}

TEST(Plot, ReplacesBytesThatAreNotUtf8) {
  EXPECT_THAT(format_svg({"L\xE4ufer", "x", "y", {{"", {{1, 1}}}}}), HasSubstr(">L\uFFFDufer<"));
}

}  // namespace
}  // namespace fanpose::test
