#include "cli/program.h"
#include "fanpose/mrf/uai.h"
#include "mrf/random_graphs.h"

namespace fanpose::test {
namespace {

TEST(Solve, EveryMethodPrintsTheOptimumAndItsHistory) {
  ScratchFolder folder;
  const fs::path file = folder.write("a.uai", "MARKOV 2 2 3 2 1 0 2 0 1 2 0.5 0.25 6 0 0.1 0.1 0.1 0.1 0.8");
  for (const char* method : {"fan", "subgradient", "newton", "quasi-newton", "fista"}) {
    const Json result = Json::parse(output_of({"solve", file, "--json", "--method", method, "--bounds",
                                               folder / "b.csv", "--plot", folder / "b.svg"}));
    EXPECT_EQ(result["labels"], Json({1, 2}));
    EXPECT_NEAR(result["energy"].get<double>(), -std::log(0.2), 1e-12);
    EXPECT_EQ(result["certified"], true);
    EXPECT_THAT(contents(folder / "b.csv"),
                AllOf(HasSubstr("seconds,energy,lower_bound\n"), HasSubstr(",1.6094379")));
    EXPECT_THAT(contents(folder / "b.svg"), HasSubstr("lower bound"));
  }
  EXPECT_THAT(output_of({"solve", file}),
              AllOf(HasSubstr("1 2\n"), HasSubstr("certified"), HasSubstr("optimal")));
  EXPECT_EQ(fanpose({"solve", file, "--plot", file}).status, 2);
}

TEST(Solve, ReportsAnInfeasibleModelAndSolvesAHigherOrderOne) {
  ScratchFolder folder;
  const std::string odd_cycle = "MARKOV 3 2 2 2 3 2 0 1 2 1 2 2 0 2 4 0 1 1 0 4 0 1 1 0 4 0 1 1 0";
  const Json result = Json::parse(output_of({"solve", folder.write("a.uai", odd_cycle), "--json"}));
  EXPECT_EQ(result["stopped"], "infeasible");
  EXPECT_TRUE(result["labels"].is_null());
  const fs::path triple = folder.write("b.uai", "MARKOV 3 2 2 2 1 3 0 1 2 8 1 1 1 1 1 2 1 0");
  EXPECT_EQ(Json::parse(output_of({"solve", triple, "--json"}))["labels"], Json({1, 0, 1}));
}

TEST(Solve, TheTimeLimitAndCtrlCReturnTheBestSoFar) {
  Random random(12);
  const mrf::FactorGraph graph = random_graph(random, 60, 12, 0.8, Costs::kUniform);
  ScratchFolder folder;
  const fs::path file = folder.write("hard.uai", mrf::format_uai(graph));
  const Outcome interrupted = run({"timeout", "--foreground", "--preserve-status", "--signal=INT", "2",
                                   FANPOSE_PROGRAM, "solve", file, "--json"});
  for (const auto& [output, reason] :
       {std::pair(interrupted.out, "interrupted"),
        {output_of({"solve", file, "--json", "--time-limit", "0.05"}), "time limit"}}) {
    const Json result = Json::parse(output);
    EXPECT_EQ(result["stopped"], reason);
    EXPECT_EQ(result["certified"], false);
    EXPECT_NEAR(result["energy"].get<double>(), graph.energy(result["labels"].get<mrf::Labels>()), 1e-9);
    EXPECT_LT(result["lower_bound"], result["energy"]);
  }
}

TEST(Solve, DetectCanUseThePapersMethod) {
  SKIP_WITHOUT_NETWORKS();
  const ScratchFolder folder;
  for (const char* method : {"fan", "subgradient"})
    output_of(
        {"detect", source_path("data/sample"), "-o", folder / method, "--frames", "0", "--method", method});
  EXPECT_EQ(people_in(folder / "subgradient").at(0)["certified"], true);
  EXPECT_EQ(contents(folder / "subgradient/poses.csv"), contents(folder / "fan/poses.csv"));
}

}  // namespace
}  // namespace fanpose::test
