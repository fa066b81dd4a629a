#pragma once

#include <functional>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "fanpose/base/interruption.h"
#include "fanpose/pipeline/settings.h"
#include "fanpose/scene/frames.h"

namespace fanpose::python {

namespace py = pybind11;
using namespace py::literals;
using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast>;

void bind_detect(py::module_& module);
void bind_results(py::module_& module);
void bind_solve(py::module_& module);
void bind_tracker(py::module_& module);

/// `overrides` maps dotted keys to numbers, truth values, texts or paths.
Settings load_settings(const std::optional<fs::path>& config, const py::object& overrides);

/// All cores unless a number is given.
int thread_count(std::optional<int> threads);

/// Runs `work` on another thread, without the GIL. If a signal's handler raises, as Ctrl-C's does, the work
/// is interrupted and that exception is raised. `between` is called every so often, with the GIL.
void run_interruptibly(
    const std::function<void(Interruption)>& work, const std::function<void()>& between = [] {});

/// People as columns, with a row for each person of each frame.
struct Poses {
  Poses(std::span<const Camera> rig, const Skeleton& skeleton, std::optional<double> rate = {});
  void add(FrameNumber number, std::span<const PersonResult> people);

  std::vector<std::string> joints;
  std::vector<std::string> cameras;
  std::optional<double> fps;
  std::vector<int64_t> frame;
  std::vector<int64_t> person;
  std::vector<double> points_mm;
  std::vector<double> pixels;
  std::vector<uint8_t> seen;
  std::vector<double> confidence;
  std::vector<double> uncertainty_mm;
  std::vector<double> energy;
  std::vector<double> lower_bound;
  std::vector<uint8_t> certified;
};

}  // namespace fanpose::python
