#include "fanpose/pipeline/detect.h"

#include <mutex>
#include <variant>

#include "python/bindings.h"

namespace fanpose::python {
namespace {

/// Warnings come from any thread, and wait for the one that has the GIL.
class WarningQueue {
 public:
  void add(const std::string& warning) {
    const std::scoped_lock lock(mutex_);
    warnings_.push_back(warning);
  }

  void issue() {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> warnings = std::exchange(warnings_, {});
    lock.unlock();
    for (const std::string& warning : warnings) {
      if (PyErr_WarnFormat(PyExc_UserWarning, 1, "%s", warning.c_str()) != 0) throw py::error_already_set();
    }
  }

 private:
  std::mutex mutex_;
  std::vector<std::string> warnings_;
};

DetectionSummary detect_recordings(const std::variant<fs::path, std::vector<fs::path>>& recordings,
                                   const fs::path& output, const std::optional<fs::path>& calibration,
                                   const std::vector<std::string>& cameras, const std::string& frames,
                                   const std::string& take, const std::string& partition,
                                   const std::optional<fs::path>& config, const py::object& settings,
                                   std::optional<int> threads, bool force) {
  WarningQueue warnings;
  const RecordingChoice choice{calibration, cameras, FrameRange::parse(frames), take, partition};
  DetectRequest request{
      .recordings = recordings.index() == 0 ? std::vector{std::get<0>(recordings)} : std::get<1>(recordings),
      .output = output,
      .choice = choice,
      .settings = load_settings(config, settings),
      .force = force,
      .on_warning = [&](const std::string& warning) { warnings.add(warning); }};
  BatchSummary batch;
  run_interruptibly(
      [&, cores = thread_count(threads)](Interruption interruption) {
        request.interruption = interruption;
        run_with_threads(cores, [&] { batch = detect(request); });
      },
      [&] { warnings.issue(); });
  batch.throw_failures();
  return batch.finished;
}

}  // namespace

void bind_detect(py::module_& module) {
  py::class_<DetectionSummary>(module, "Summary")
      .def_readonly("frames", &DetectionSummary::frames)
      .def_readonly("frames_with_person", &DetectionSummary::frames_with_person)
      .def_readonly("certified", &DetectionSummary::certified);
  module.def("detect", &detect_recordings, "Does what `fanpose detect` does. Read the results with load().",
             "recordings"_a, "output"_a, py::kw_only(), "calibration"_a = py::none(),
             "cameras"_a = py::tuple(), "frames"_a = ":", "take"_a = "", "partition"_a = "",
             "config"_a = py::none(), "settings"_a = py::dict(), "threads"_a = py::none(), "force"_a = false);
}

}  // namespace fanpose::python
