#include <chrono>
#include <future>

#include "fanpose/base/error.h"
#include "fanpose/parallel/parallel.h"
#include "python/bindings.h"

namespace fanpose::python {

Settings load_settings(const std::optional<fs::path>& config, const py::object& overrides) {
  TextMap texts;
  for (const auto& [key, value] : py::dict(overrides)) {
    const std::string name = py::str(key);
    texts[name] = name.starts_with("model.")
                      ? fs::absolute(std::string(py::str(value))).lexically_normal().string()
                      : std::string(py::str(value));
  }
  return Settings::load(config, texts);
}

int thread_count(std::optional<int> threads) {
  if (threads && *threads < 1) throw py::value_error("threads must be 1 or more");
  return threads.value_or(get_available_thread_count());
}

void run_interruptibly(const std::function<void(Interruption)>& work, const std::function<void()>& between) {
  std::atomic<bool> interrupted = false;
  std::future<void> result = std::async(std::launch::async, work, Interruption{&interrupted});
  try {
    for (bool is_done = false; !is_done;) {
      {
        const py::gil_scoped_release released;
        is_done = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
      }
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      between();
    }
  } catch (...) {
    interrupted = true;
    const py::gil_scoped_release released;
    result.wait();
    throw;
  }
  result.get();
}

PYBIND11_MODULE(_native, module) {
  module.attr("__version__") = FANPOSE_VERSION;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  bind_results(module);
  bind_detect(module);
  bind_solve(module);
  bind_tracker(module);
}

}  // namespace fanpose::python
