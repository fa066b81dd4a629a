#include "fanpose/mrf/uai.h"
#include "mrf/random_graphs.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

const std::string kUai = "MARKOV\n2\n2 2\n1\n2 1 0\n\n4\n1 1e-100\n0 1e100\n";

TEST(UaiReader, ReadsEveryFormOfAFile) {
  ScratchFolder folder;
  const std::vector<fs::path> files = {
      folder.write("plain.uai", kUai),
      folder.write("bayes.uai", replace_all(kUai, "MARKOV", "\xEF\xBB\xBF\nbayes")),
      folder.write("windows.uai", replace_all(replace_all(kUai, "\n", " \r\n"), "1e100", "+1E+100")),
      folder.write("logs.LG", "MARKOV 2 2 2 1 2 1 0 4 0 -230.25850929940458 -inf 230.25850929940458"),
      folder / "plain.uai.gz",
      folder / "logs.LG.xz"};
  ASSERT_EQ(run({"gzip", "--keep", files[0]}).status + run({"xz", "--keep", files[3]}).status, 0);
  for (const fs::path& file : files) {
    const mrf::Factor factor = mrf::read_uai(file).factors().at(0);
    EXPECT_THAT(factor.variables, ElementsAre(1, 0));
    EXPECT_THAT(factor.costs, ::testing::Pointwise(
                                  ::testing::DoubleEq(),
                                  std::vector{0.0, 230.25850929940458, mrf::kForbidden, -230.25850929940458}))
        << file;
  }
}

TEST(UaiReader, NamesTheLineOfAFault) {
  ScratchFolder folder;
  const auto reading = [&](std::string_view from, std::string_view to) {
    return [file = folder.write("a.uai", replace_all(kUai, from, to))] { mrf::read_uai(file); };
  };
  EXPECT_THAT(reading("MARKOV", "WCSP"), throws_input_error("line 1", "MARKOV or BAYES"));
  EXPECT_THAT(reading(kUai, ""), throws_input_error("MARKOV or BAYES"));
  EXPECT_THAT(reading("2 2\n", "2 2000000000\n"), throws_input_error("line 3", "number of labels"));
  EXPECT_THAT(reading("2 1 0", "2 1 2"), throws_input_error("line 5", "index (0 to 1)"));
  EXPECT_THAT(reading("2 1 0", "2 1 1"), throws_input_error("line 5", "not yet in this factor"));
  EXPECT_THAT(reading("\n4\n", "\n5\n"), throws_input_error("line 7", "table, 4"));
  EXPECT_THAT(reading("1e-100", "-1"), throws_input_error("line 8", "'-1'", ".LG"));
  EXPECT_THAT(reading("1e-100", "0,5"), throws_input_error("line 8", "'0,5'"));
  EXPECT_THAT(reading("1e-100", "nan"), throws_input_error("line 8", "'nan'"));
  EXPECT_THAT(reading(" 1e100\n", ""), throws_input_error("line 9", "ends"));
  EXPECT_THAT(reading("1e100", "1 7"), throws_input_error("line 9", "end of the file"));
}

TEST(UaiReader, ReadsALongFileAlikeOnAnyThreadsAndNoticesItCutShort) {
  Random random(11);
  const mrf::FactorGraph graph = random_graph(random, 12, 60, 0.9, Costs::kForbidding);
  const std::string text = mrf::format_uai(graph);
  ScratchFolder folder;
  for (const int threads : {1, 3}) {
    const mrf::FactorGraph copy = mrf::read_uai(folder.write("long.uai", text), threads);
    for (size_t factor = 0; factor < graph.factors().size(); ++factor) {
      ASSERT_THAT(copy.factors().at(factor).costs,
                  ::testing::Pointwise(::testing::DoubleNear(1e-15), graph.factors()[factor].costs));
    }
    EXPECT_THAT([&] { mrf::read_uai(folder.write("more.uai", text + "x"), threads); },
                throws_input_error(fmt::format("line {}:", std::ranges::count(text, '\n') + 1)));
  }
  ASSERT_EQ(run({"gzip", folder / "long.uai"}).status, 0);
  EXPECT_THAT(
      [&] { mrf::read_uai(folder.write("cut.uai.gz", contents(folder / "long.uai.gz").substr(0, 300'000))); },
      throws_input_error("cut short"));
}

}  // namespace
}  // namespace fanpose::test
