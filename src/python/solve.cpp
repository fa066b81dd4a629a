#include "fanpose/mrf/solve.h"

#include <fmt/ranges.h>

#include "python/bindings.h"

namespace fanpose::python {
namespace {

mrf::Solution solve_arrays(const std::vector<int>& label_counts,
                           const std::vector<std::pair<std::vector<int>, Doubles>>& factors,
                           const std::string& method, std::optional<double> time_limit, double gap,
                           std::optional<int> threads) {
  mrf::FactorGraph graph;
  for (const int count : label_counts) graph.add_variable(count);
  for (const auto& [variables, costs] : factors) {
    graph.add_factor(variables, {costs.data(), costs.data() + costs.size()});
    if (!std::ranges::equal(std::span(costs.shape(), costs.ndim()), graph.label_counts(variables)))
      throw py::value_error(fmt::format("the factor on {} needs costs of the shape {}", variables,
                                        graph.label_counts(variables)));
  }
  mrf::SolveOptions options{
      .limits = {.max_seconds = time_limit.value_or(INFINITY)}, .gap = gap, .threads = thread_count(threads)};
  mrf::Solution solution;
  run_interruptibly([&](Interruption interruption) {
    options.limits.interrupted = interruption.flag;
    solution = mrf::solve(graph, method, options);
  });
  return solution;
}

}  // namespace

void bind_solve(py::module_& module) {
  py::class_<mrf::Solution>(module, "Solution")
      .def_property_readonly(
          "labels",
          [](const mrf::Solution& solution) {
            return solution.energy < mrf::kForbidden
                       ? std::optional(py::array_t<int>(std::ssize(solution.labels), solution.labels.data()))
                       : std::nullopt;
          })
      .def_readonly("energy", &mrf::Solution::energy)
      .def_readonly("lower_bound", &mrf::Solution::lower_bound)
      .def_property_readonly("certified", &mrf::Solution::certified)
      .def_property_readonly("stopped",
                             [](const mrf::Solution& solution) { return name_of(solution.stop_reason); })
      .def_readonly("iterations", &mrf::Solution::iterations)
      .def_readonly("seconds", &mrf::Solution::seconds);
  module.def("solve", &solve_arrays,
             "Minimises a sum of factors, each some variables and an array of costs with an axis for each. "
             "inf forbids.",
             "label_counts"_a, "factors"_a, py::kw_only(), "method"_a = "fan", "time_limit"_a = py::none(),
             "gap"_a = 0, "threads"_a = py::none());
}

}  // namespace fanpose::python
