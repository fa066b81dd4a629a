#include "fanpose/io/mocap/marker_files.h"

#include <bit>

#include "support/files.h"

namespace fanpose::test {
namespace {

const PointSequence kTake = {
    {"RHip", "Anna:Left knee"},
    50,
    {0.04, 0.06},
    {{Vector3d(1.5, -2, 1003.25), std::nullopt}, {Vector3d(4, 5, 6), Vector3d(7, 8, 9)}}};

void expect_same(const PointSequence& take, const PointSequence& expected = kTake) {
  EXPECT_EQ(take.names, expected.names);
  EXPECT_EQ(take.rate_hz, expected.rate_hz);
  EXPECT_THAT(take.timestamps_seconds,
              ::testing::Pointwise(::testing::DoubleNear(1e-9), expected.timestamps_seconds));
  for (size_t sample = 0; sample < expected.samples.size(); ++sample) {
    for (size_t point = 0; point < expected.names.size(); ++point) {
      EXPECT_TRUE(take.samples.at(sample)[point]
                      .value_or(Vector3d::Ones())
                      .isApprox(expected.samples[sample][point].value_or(Vector3d::Ones())));
    }
  }
}

TEST(Trc, ReadsWhatItWritesHoweverItWasSaved) {
  const std::string clean = format_trc(kTake, "walk.trc");
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + replace_all(clean, "\n", "\t\r\n\r\n"), replace_all(clean, "NaN", ""),
        replace_all(clean, "NaN", "0"), replace_all(clean, ".", ","), replace_all(clean, "\t", ";"),
        replace_all(clean, "\tm\t", "\tMeters\t"), replace_all(clean, "50\t50", "0\t0")}) {
    PointSequence take = read_trc(ScratchFolder().write("a.trc", text));
    take.rate_hz = std::round(take.rate_hz);
    expect_same(take);
  }
  EXPECT_THAT([&] { read_trc(ScratchFolder().write("a.trc", replace_all(clean, "\tm\t", "\tft\t"))); },
              throws_input_error("'ft'"));
  EXPECT_THAT([&] { read_trc(ScratchFolder().write("a.trc", replace_all(clean, "0.0600000", "0.04"))); },
              throws_input_error("line 7", "rise"));
}

TEST(C3d, ReadsWhatItWritesBeyondFrame65535) {
  PointSequence late = kTake;
  for (const double start : {0.04, 2000.0}) {
    late.timestamps_seconds = {start, start + 0.02};
    expect_same(read_c3d(ScratchFolder().write("a.c3d", format_c3d(late))), late);
  }
  EXPECT_THAT([&] { read_c3d(ScratchFolder().write("a.c3d", format_c3d(kTake).substr(0, 600))); },
              throws_input_error("damaged"));
}

TEST(C3d, ReadsEachProcessorsIntegersAndFloats) {
  for (const int processor : {84, 85, 86}) {
    for (const bool has_floats : {false, true}) {
      const auto word = [&](int value) {
        const std::string bytes = {static_cast<char>(value), static_cast<char>(value >> 8)};
        return processor == 86 ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
      };
      const auto real = [&](float value) {
        const auto bits = std::bit_cast<int32_t>(processor == 85 ? 4 * value : value);
        return processor == 84 ? word(bits) + word(bits >> 16) : word(bits >> 16) + word(bits);
      };
      // Two points and one analog value in each of frames 3 and 4.
      std::string bytes = "\2\x50" + word(2) + word(1) + word(3) + word(4) + word(0) +
                          real(has_floats ? -1 : 0.25) + word(3) + word(1) + real(50);
      bytes.resize(512);
      bytes += std::string("\1\x50\1") + static_cast<char>(processor) + "\6\1LABELS" + word(35) +
               "\xFF\2\16\2RHip          Anna:Left knee" + '\0' + "\xFB\xFFPOINT" + word(0);
      bytes.resize(1024);
      for (const double value :
           {1.5, -2.0, 1003.25, 0.0, 1.0, 1.0, 1.0, -1.0, 77.0, 4.0, 5.0, 6.0, 0.0, 7.0, 8.0, 9.0, 1.0, 77.0})
        bytes += has_floats ? real(static_cast<float>(value)) : word(static_cast<int>(4 * value));
      expect_same(read_c3d(ScratchFolder().write("a.c3d", bytes)));
    }
  }
}

TEST(PointSequence, InterpolatesButKeepsGaps) {
  EXPECT_TRUE(kTake.interpolate(0.05).value()[0].value().isApprox(Vector3d(2.75, 1.5, 504.625)));
  EXPECT_FALSE(kTake.interpolate(0.05).value()[1]);
  EXPECT_TRUE(kTake.interpolate(0.06).value()[1]);
  EXPECT_FALSE(kTake.interpolate(0.07));
}

}  // namespace
}  // namespace fanpose::test
