#include "fanpose/base/text.h"

#include "fanpose/base/median.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

TEST(Text, SplitsLinesAtEveryKindOfLineEnd) {
  EXPECT_THAT(split_lines("a\r\nb\rc\n\nd"), ElementsAre("a", "b", "c", "", "d"));
}

TEST(Text, ParsesOnlyWholeFiniteNumbers) {
  EXPECT_EQ(parse_number("-1,5"), -1.5);
  EXPECT_EQ(parse_number("+2.5E2"), 250);
  for (const char* text : {"", "1.234,5", "12mm", "nan", "inf", "1e999"})
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

TEST(Text, FindsTheNearestName) {
  EXPECT_EQ(nearest_name("L_Wrst", std::vector<std::string>{"r_wrist", "l_wrist", "l_hip"}), "l_wrist");
}

TEST(Median, TakesTheMiddleOrTheMeanOfTwo) {
  EXPECT_EQ(median({9, 1, 4}), 4);
  EXPECT_EQ(median({9, 1, 4, 2}), 3);
  EXPECT_EQ(median({}), std::nullopt);
}

TEST(Digest, IsTheReferenceXxh3Value) { EXPECT_EQ(compute_digest(""), "2d06800538d394c2"); }

}  // namespace
}  // namespace fanpose::test
